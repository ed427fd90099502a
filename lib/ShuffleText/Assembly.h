// Writes functions in the syntax that their instruction set declares. Each
// function appends to `Out`.

#ifndef HWFACTS_SHUFFLETEXT_ASSEMBLY_H
#define HWFACTS_SHUFFLETEXT_ASSEMBLY_H

#include "hwfacts/Shuffle/Function.h"

namespace hwfacts::shuffle {

/// A global, position-independent function called \p Name, with its constants.
void printFunction(std::string &Out, const Function &Code,
                   const InstructionSet &ISA, std::string_view Name);

/// What ends a file of functions.
void printTrailer(std::string &Out, const InstructionSet &ISA);
void printTrailer(std::string &Out, const Target &For);

} // namespace hwfacts::shuffle

#endif // HWFACTS_SHUFFLETEXT_ASSEMBLY_H
