hwfacts_library(HWFactsSupport Keywords.cpp Suggest.cpp)
