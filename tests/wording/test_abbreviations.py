from tracker.wording.abbreviations import abbreviations


def test_conditions_that_begin_alike_get_different_signs():
    signs = abbreviations(frozenset({"щит 6", "щит: откат", "Stunned", "Stuck", "+1"}))
    assert signs == {"щит 6": "Щит", "щит: откат": "ЩиО", "Stuck": "Stu", "Stunned": "Stn", "+1": "+1"}


def test_no_two_signs_are_the_same_however_alike_the_names():
    names = frozenset(f"mark {number}" for number in range(30))
    assert len(set(abbreviations(names).values())) == 30
