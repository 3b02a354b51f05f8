// Checks that standard input keeps the limits, in the exact layout: one space between numbers,
// LF after every line, no needless zero or sign, and nothing after the last case.
{% if groups|length > 1 %}
// With `--group N`, the limits are those of subtask N.
{% endif %}
#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <set>
#include <string>
#include <vector>

const int VALID = {{ valid }}, INVALID = {{ invalid }};  // exit codes
int line = 1;

void require(bool holds, const std::string& fault) {
    if (holds) return;
    std::fprintf(stderr, "line %d: %s\n", line, fault.c_str());
    std::exit(INVALID);
}

void expect(const char* text) {
    for (; *text; text++) {
        if (std::getchar() == *text) continue;
        require(*text != '\n', "expected LF, the end of the line");
        require(false, std::string("expected '") + *text + "'");
    }
    line += text[-1] == '\n';
}

long long within(long long value, const char* name, long long low, long long high) {
    if (value < low || value > high)
        require(false, std::string(name) + " is " + std::to_string(value) + ", not from " +
                           std::to_string(low) + " to " + std::to_string(high));
    return value;
}

long long number(const char* name, long long low, long long high) {
    std::string word;
    int next;
    while ((next = std::getchar()) > ' ' && word.size() < 21) word += char(next);
    std::ungetc(next, stdin);
    long long value = std::strtoll(word.c_str(), nullptr, 10);
    // Only the plain spelling of a 64-bit integer comes back the same.
    if (std::to_string(value) != word) require(false, std::string(name) + " is not a plain integer");
    return within(value, name, low, high);
}

{% macro bounds(limit) %}{{ limit.name|quoted }}, {{ limit.low }}, {{ limit.high }}{% endmacro %}
{% for form in groups %}
void read_group_{{ loop.index0 }}() {
    std::vector<long long> v;
    long long cases = {% if form.cases %}number({{ bounds(form.cases) }}){% else %}1{% endif %}, total = 0;
    {% for limit in form.parameters %}
      {% if not loop.first %}
    expect(" / ");
      {% endif %}
    v.push_back(number({{ bounds(limit) }}));
    {% endfor %}
    {% for rule in form.rules if rule.on_parameters %}
    require({{ rule.translations["c++"] }}, {{ rule.text|quoted }});
    {% endfor %}
    expect("\n");
    while (cases--) {
        v.resize(number({{ bounds(form.count) }}));
        total += v.size();
        expect("\n");
        for (std::size_t i = 0; i < v.size(); i++) {
            if (i) expect(" ");
            v[i] = number({{ bounds(form.value) }});
        }
        {% for rule in form.rules if not rule.on_parameters %}
        require({{ rule.translations["c++"] }}, {{ rule.text|quoted }});
        {% endfor %}
        expect("\n");
    }
    {% if form.total %}
    within(total, {{ bounds(form.total) }});
    {% endif %}
}

{% endfor %}
{% if groups|length > 1 %}
int main(int count, char** words) {
    std::string group = "0";
    for (int i = 1; i + 1 < count; i++)
        if (words[i] == std::string("--group")) group = words[i + 1];
  {% for form in groups %}
    {{ "else " if not loop.first }}if (group == "{{ loop.index0 }}") read_group_{{ loop.index0 }}();
  {% endfor %}
    else require(false, "there is no group " + group);
{% else %}
int main() {
    read_group_0();
{% endif %}
    require(std::getchar() == EOF, "data after the last case");
    return VALID;
}
