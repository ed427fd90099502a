// Plans without the shuffles that compete with stores.

#include "hwfacts/Shuffle/Tiling/StorePorts.h"
#include <algorithm>

namespace hwfacts::shuffle {

/// A shuffle of two registers by one index vector then costs more than the two
/// of one register, and the blend, that can always replace it.
static constexpr unsigned Markup = 4;

/// Whether \p Resource is one that stores use, and that most shuffles do not.
static bool isStorePort(size_t Resource, const Target &For) {
  const Form *Store = For.findVectorStore(For.getWidths().back());
  auto Uses = [&](const Form &F) { return For.getPrice(F).Use[Resource] != 0; };
  return Resource != FrontEnd && Uses(*Store) &&
         2 * std::ranges::count_if(For.ISA->Forms, Uses) <
             std::ssize(For.ISA->Forms);
}

bool waitsForStorePort(const Plan &Code, const Target &For) {
  Cost Round = Code.getCost(/*IsInLoop=*/true);
  size_t Busiest = std::ranges::max_element(Round.Use) - Round.Use.begin();
  return std::ranges::any_of(Code.Steps,
                             [&](const Step &S) {
                               return S.Is == Step::Move &&
                                      For.getPrice(*S.What).Use[Busiest];
                             }) &&
         isStorePort(Busiest, For);
}

static std::vector<Cost> markUp(const Target &For) {
  std::vector<Cost> Prices(For.Costs->Prices.begin(), For.Costs->Prices.end());
  for (size_t Resource = 0; Resource != For.Costs->Resources.size(); ++Resource)
    if (isStorePort(Resource, For))
      for (size_t Row = 0; Row != Prices.size(); ++Row)
        if (const Cost &Real = For.Costs->Prices[Row]; Real.Use[Resource])
          Prices[Row] = Real * Markup;
  return Prices;
}

static Target withModel(Target For, const CostModel &Model) {
  For.Costs = &Model;
  return For;
}

static CostModel withPrices(CostModel Model, std::span<const Cost> Prices) {
  Model.Prices = Prices;
  return Model;
}

StorePortSparer::StorePortSparer(const Target &For)
    : Prices(markUp(For)), Model(withPrices(*For.Costs, Prices)),
      Plans(withModel(For, Model)) {}

} // namespace hwfacts::shuffle
