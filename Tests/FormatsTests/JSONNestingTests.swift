import Formats
import Testing

struct JSONNestingTests {
    @Test(arguments: [
        ("{}", 1), ("[[],[],[]]", 2), (#"{"a":[{"b":1}]}"#, 3), (#"["[[[{{{"]"#, 1), (#"["\"[[["]"#, 1),
        (#"["\\",[[]]]"#, 3), (#"["]]]",[[]]]"#, 3), ("[[[[", 4),
    ])
    func countsOnlyBracketsOutsideStrings(text: String, depth: Int) {
        #expect(!isJSONNested(text.utf8, deeperThan: depth))
        #expect(isJSONNested(text.utf8, deeperThan: depth - 1))
    }
}
