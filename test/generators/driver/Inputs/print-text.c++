#include "GPUs.inc"
#include "Layouts.inc"
#include "Scalars.inc"
#include "Shuffles.inc"
#include <iostream>

using namespace hwfacts;

int main() {
  std::cout << std::rbegin(tables::Scalars)->Name << '\n'
            << std::rbegin(uarch::tables::GPUs)->Summary << '\n'
            << std::rbegin(layout::tables::Rules)->Source << '\n';
  for (const shuffle::CPU &Chip : tables::CPUs)
    if (!Chip.Aliases.empty() && Chip.Aliases[0] == "while")
      std::cout << Chip.Name << '\n';
}
