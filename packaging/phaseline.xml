<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-phaseline-encounter">
    <comment>Phaseline encounter</comment>
    <comment xml:lang="ru">Бой Phaseline</comment>
    <sub-class-of type="application/json"/>
    <icon name="phaseline"/>
    <glob pattern="*.encounter"/>
  </mime-type>
</mime-info>
