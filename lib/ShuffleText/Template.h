// The placeholders of assembly templates. The generator checks templates with
// this same reader.

#ifndef HWFACTS_SHUFFLETEXT_TEMPLATE_H
#define HWFACTS_SHUFFLETEXT_TEMPLATE_H

#include <charconv>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace hwfacts::shuffle {

/// `<name>`, or a number that is computed from it from left to right, as in
/// `<name/4>` and `<name*2+1>`.
struct TemplateField {
  std::string_view Name;
  /// The operators with their numbers; empty for the whole.
  std::string_view Steps;

  int getPartOf(int Number) const { return *compute(Steps, Number); }

  /// Reads what stands between the angle brackets.
  static std::optional<TemplateField> parse(std::string_view Text) {
    std::string_view Name =
        Text.substr(0, Text.find_first_not_of("abcdefghijklmnopqrstuvwxyz"));
    Text.remove_prefix(Name.size());
    if (Name.empty() || !compute(Text, 0))
      return std::nullopt;
    return TemplateField{Name, Text};
  }

private:
  /// None if \p Steps are not well formed.
  static std::optional<int> compute(std::string_view Steps, int Start) {
    int64_t Number = Start;
    for (const char *At = Steps.data(), *End = At + Steps.size(); At != End;) {
      char Operator = *At;
      int16_t By = 0;
      At = std::from_chars(At + 1, End, By).ptr;
      if (!By || std::string_view("+-*/%").find(Operator) == Steps.npos)
        return std::nullopt;
      Number = static_cast<int>(Operator == '+'   ? Number + By
                                : Operator == '-' ? Number - By
                                : Operator == '*' ? Number * By
                                : Operator == '/' ? Number / By
                                                  : Number % By);
    }
    return static_cast<int>(Number);
  }
};

/// Appends \p Template to \p Out, and calls \p Fill to append each placeholder.
template <typename Filler>
void expand(std::string &Out, std::string_view Template, Filler Fill) {
  for (size_t Open; (Open = Template.find('<')) != std::string_view::npos;) {
    size_t Close = Template.find('>', Open);
    if (Close == std::string_view::npos)
      break;
    std::optional<TemplateField> Found =
        TemplateField::parse(Template.substr(Open + 1, Close - Open - 1));
    Out += Template.substr(0, Found ? Open : Open + 1);
    Template.remove_prefix((Found ? Close : Open) + 1);
    if (Found)
      Fill(*Found);
  }
  Out += Template;
}

} // namespace hwfacts::shuffle

#endif // HWFACTS_SHUFFLETEXT_TEMPLATE_H
