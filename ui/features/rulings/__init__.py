"""The GM's last word: verdicts on hits, reminders and free rolls."""
