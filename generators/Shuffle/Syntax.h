// The records that say how an instruction set's functions are written.

#ifndef HWFACTS_GENERATORS_SHUFFLE_SYNTAX_H
#define HWFACTS_GENERATORS_SHUFFLE_SYNTAX_H

#include "hwfacts/Shuffle/Syntax.h"
#include "llvm/TableGen/Record.h"
#include <deque>
#include <memory>

namespace hwfacts::gen {

struct SyntaxFact {
  const llvm::Record *Def;
  /// It refers to the two lists below.
  shuffle::Syntax Style;
  std::vector<shuffle::VectorCall> Calls;
  std::deque<std::string> Texts;
};

struct PlatformFact {
  std::string Name;
  /// An index into the instruction set's syntaxes.
  unsigned Syntax;
};

/// Reads and checks the `Syntax` record \p Def.
std::shared_ptr<const SyntaxFact> readSyntax(const llvm::Record *Def);

/// Defines the `shuffle::Syntax` \p Name.
void emitSyntax(const SyntaxFact &Fact, llvm::StringRef Name,
                llvm::raw_ostream &OS);

} // namespace hwfacts::gen

#endif // HWFACTS_GENERATORS_SHUFFLE_SYNTAX_H
