// The syntax of a language, as far as a plan needs it.

#ifndef HWFACTS_SHUFFLETEXT_SOURCE_WRITER_H
#define HWFACTS_SHUFFLETEXT_SOURCE_WRITER_H

#include "hwfacts/Shuffle/Intrinsics.h"
#include "hwfacts/Shuffle/Placement.h"
#include <memory>
#include <string>
#include <vector>

namespace hwfacts::shuffle {

/// What a function takes and gives.
struct Signature {
  std::string_view Name;
  /// The shuffle, as the command reads it.
  std::string Summary;
  const Scalar *Element;
  bool IsUnsigned;
  /// The type of a vector in registers.
  const SourceType *Vector;
  Placements Where;
  unsigned NumSources, NumResults;
  /// Whether it takes the two vectors `a` and `b`, and returns one.
  bool IsBinary;
  /// The features to turn on, with commas between them.
  std::string Features;
};

/// The stems of the names of parameters, in `sources`, `source0` and
/// `source_pitch`.
constexpr std::string_view SourceStem = "source", ResultStem = "result";

struct Parameter {
  /// `Vectors` are an array of those that count as being in registers.
  enum Kind : uint8_t { Vector, Vectors, Pointer, Pitch };

  Kind Is;
  std::string Name;
  bool IsWritten = false;
};

/// Those of C. A language that returns arrays has no written `Vectors`.
std::vector<Parameter> listParameters(const Signature &Head);

struct Address {
  /// A pointer parameter, or an array of constant bytes.
  std::string Base;
  unsigned Offset = 0;
  /// It is `Row` times this parameter further on.
  std::string Pitch;
  unsigned Row = 0;
  bool IsWritten = false;
  bool IsConstant = false;
};

/// Which compilers are to learn nothing about a variable from its value.
enum class Opacity : uint8_t {
  None,
  /// LLVM merges steps, and then chooses instructions for them by itself.
  ToLLVM,
  /// GCC repeats a load for each of its readers, and copies a parameter so as
  /// to overwrite a constant in its place.
  ToGCC
};

struct Argument {
  std::string Text;
  const SourceType *Type;
};

/// Functions that return text give an expression, and the others append a
/// statement to the body.
class Writer {
public:
  virtual ~Writer() = default;

  virtual std::string call(std::string_view Name,
                           std::span<const Argument> Arguments) const = 0;
  virtual std::string number(uint64_t Value, const SourceType &Type) const = 0;
  virtual std::string point(const Address &At, const SourceType &To) const = 0;
  /// These two are for a tuple that has a `Member`.
  virtual std::string makeTuple(const SourceType &Type,
                                std::string_view Parts) const = 0;
  virtual std::string getPart(std::string_view Tuple, const SourceType &Type,
                              unsigned Index) const = 0;

  virtual void define(std::string_view Name, const SourceType &Type,
                      std::string_view Value,
                      Opacity Hidden = Opacity::None) = 0;
  /// Defines a tuple with the bits of \p From, which has another type. \p Copy
  /// has the right one, and is made register by register.
  virtual void retype(std::string_view Name, const SourceType &Type,
                      std::string_view /*From*/, std::string_view Copy) {
    define(Name, Type, Copy);
  }
  virtual void defineBytes(std::string_view Name, std::string_view List,
                           size_t Count) = 0;
  /// These two copy the bytes of a variable, at any alignment.
  virtual void read(std::string_view Name, const SourceType &Type,
                    const Address &From) = 0;
  virtual void write(std::string_view Name, const SourceType &Type,
                     const Address &To) = 0;
  virtual void evaluate(std::string_view Call) = 0;

  /// Whether results in registers are returned, not stored through a pointer.
  virtual bool returnsArrays() const = 0;

  /// Appends the function with the body so far, which returns \p Results if
  /// there are any. It has read none of \p Unused.
  virtual void printFunction(std::string &Out, const Signature &Head,
                             std::span<const std::string> Results,
                             std::span<const std::string> Unused) const = 0;
  virtual void printFile(std::string &Out,
                         std::string_view Functions) const = 0;

protected:
  std::string Body;
};

std::unique_ptr<Writer> makeCWriter(const Target &For);
std::unique_ptr<Writer> makeRustWriter(const Target &For);

/// \p Items with a comma and a space between them.
inline std::string joinList(std::span<const std::string> Items) {
  std::string Text;
  for (const std::string &Item : Items)
    Text.append(Text.empty() ? "" : ", ") += Item;
  return Text;
}

} // namespace hwfacts::shuffle

#endif // HWFACTS_SHUFFLETEXT_SOURCE_WRITER_H
