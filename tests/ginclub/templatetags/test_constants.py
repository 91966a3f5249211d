import pytest
from django.template import engines
from django.utils import translation


def drawings(source, *contexts):
    template = engines["django"].from_string(source)
    return [template.render(context) for context in contexts]


def test_each_language_has_its_own_words():
    template, words = engines["django"].from_string('{% translate "Rules" %}'), []
    for language in ("en", "ru", "en"):
        with translation.override(language):
            words.append(template.render())
    assert words == ["Rules", "Правила", "Rules"]


@pytest.mark.parametrize(
    "source",
    [
        "{% url 'profile' name %}",
        "{% url 'profile' name|add:'' %}",
        "{% translate name %}",
        "{% translate ''|add:name|add:'' %}",
        "{% static name %}",
    ],
)
def test_a_tag_with_a_variable_is_worked_out_each_time(source):
    first, second = drawings(source, {"name": "anna"}, {"name": "boris"})
    assert ("anna" in first, "boris" in second) == (True, True)


def test_a_tag_that_sets_a_variable_sets_it_each_time():
    assert drawings("{% url 'rules' as path %}{{ path }}", {}, {}) == ["/learn/rules/"] * 2
