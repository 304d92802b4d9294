import Testing
import TrigpointCore

struct LookTests {
    @Test func eachLookDiffersAndLeavesAlphaAlone() {
        let pixels: [UInt8] = [0, 0, 0, 7, 200, 90, 40, 7, 255, 255, 255, 7]
        let results = Look.allCases.map { look in
            var changed = pixels
            changed.withUnsafeMutableBufferPointer { look.apply(to: $0, bands: 4) }
            return changed
        }
        #expect(Set(results + [pixels]).count == 8)
        #expect(results.allSatisfy { [$0[3], $0[7], $0[11]] == [7, 7, 7] && $0[1] < $0[5] && $0[5] < $0[9] })
        #expect(results[1] == [0, 0, 0, 7, 106, 106, 106, 7, 255, 255, 255, 7])
    }
}
