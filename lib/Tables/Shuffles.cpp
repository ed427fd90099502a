// Links the generated instruction sets and CPUs to their queries.

#include "Shuffles.inc"

namespace hwfacts::shuffle {

// The loader relocates each pointer in these tables whenever a compiler starts,
// so the plugin has only the instruction sets that it generates code for.
#ifdef HWFACTS_FOR_PLUGIN
std::span<const InstructionSet *const> getInstructionSets() {
  return tables::PluginInstructionSets;
}

std::span<const CPU> getCPUs() { return tables::PluginCPUs; }
#else
std::span<const InstructionSet *const> getInstructionSets() {
  return tables::InstructionSets;
}

std::span<const CPU> getCPUs() { return tables::CPUs; }
#endif

} // namespace hwfacts::shuffle
