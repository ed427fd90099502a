// Users' text stays text in C++, JSON and Markdown, and a C++ keyword can be a name.

// RUN: rm -rf %t && mkdir %t && cd %t
// RUN: hwfacts-tblgen %s 2>&1 | count 0
// RUN: hwfacts-tblgen -gen-scalars %s -o Scalars.inc
// RUN: hwfacts-tblgen -gen-uarch %s -o GPUs.inc
// RUN: hwfacts-tblgen -gen-spirv-sizes %s -o Layouts.inc
// RUN: hwfacts-tblgen -gen-shuffles %s -o Shuffles.inc
// RUN: %{cxx} -std=c++20 -Wall -Werror -I . -I %{build}/include -x c++ %S/Inputs/print-text.c++ -o print
// RUN: ./print > from-c++
// RUN: hwfacts-tblgen -gen-json %s | python3 -c 'import json, sys; facts = json.load(sys.stdin); \
// RUN:   print(facts["scalars"][-1]["name"], facts["gpus"][-1]["summary"], \
// RUN:         facts["layout_rules"][-1]["source"], next(cpu["name"] for cpu in facts["cpus"] if "while" in cpu["aliases"]), \
// RUN:         sep="\n")' > from-json
// RUN: cmp from-c++ from-json
// RUN: FileCheck %s --match-full-lines --input-file from-json
// CHECK-COUNT-4: "q" \n */ ??/ | `c` <b> [l](u) {0} %s 日本語 \{{[[:space:]]}}# second line

// RUN: hwfacts-tblgen -gen-docs %s | FileCheck %s --check-prefix=DOCS
// DOCS: ### class
// DOCS{LITERAL}: | summary | "q" \\n \*/ ??/ \| \`c\` \<b\> \[l\](u) {0} %s 日本語 \\<br>\# second line |

include "HWFacts.td"

defvar Text = [{"q" \n */ ??/ | `c` <b> [l](u) {0} %s 日本語 \
# second line}];
def "*/ " # Text : Source<Text>;
defvar Odd = !cast<Source>("*/ " # Text);

def "float" : Float<Text, 8, Odd>;
def "// " # Text : GPU<"class", BMG> {
  let Summary = Text;
  let Aliases = ["int", "operator"];
  let SharedMemory = KiB<64, Odd>;
}
def namespace : LayoutRule<"struct", Text, Odd>;

def "\"quoted\" */ costs\\" : CostModel<Odd, []> { let Base = NeoverseN1Costs; }
def auto : AddedFeature<"static", AArch64, [NEON]>;
def template : Instruction<AArch64, 64, NoControl, (A 1),
                           [Encoding<Text, 128, [RoleA], "<d>, <a> \"*/\\", [auto], NEONPermute>]>;
def operator : CPU<Text, AArch64, [auto], !cast<CostModel>("\"quoted\" */ costs\\"), Odd> {
  let Aliases = ["while"];
}
