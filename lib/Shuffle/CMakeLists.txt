hwfacts_library(HWFactsShuffle
  Literals.cpp
  Placement.cpp
  Plan.cpp
  Planner.cpp
  Rebalance.cpp
  Target.cpp
  Trace.cpp

  Function/Allocate.cpp
  Function/Copies.cpp
  Function/Modes.cpp
  Function/Price.cpp
  Function/Schedule.cpp
  Function/StackCode.cpp

  Group/BitPath.cpp
  Group/Factors.cpp
  Group/GroupPlanner.cpp
  Group/Layout.cpp
  Group/Network.cpp
  Group/Tactics.cpp

  Search/Action.cpp
  Search/BitMoves.cpp
  Search/Builder.cpp
  Search/Clos.cpp
  Search/Estimate.cpp
  Search/Expansion.cpp
  Search/Goal.cpp
  Search/Irregular.cpp
  Search/Level.cpp
  Search/Linearize.cpp
  Search/Lower.cpp
  Search/Overlay.cpp
  Search/Partition.cpp
  Search/Predicate.cpp
  Search/Recipe.cpp
  Search/Repertoire.cpp
  Search/Route.cpp
  Search/Search.cpp
  Search/Undo.cpp

  Tiling/AccessMenu.cpp
  Tiling/Covers.cpp
  Tiling/Link.cpp
  Tiling/Placed.cpp
  Tiling/Tiles.cpp
  Tiling/Tiling.cpp

  LINK HWFactsSupport)
