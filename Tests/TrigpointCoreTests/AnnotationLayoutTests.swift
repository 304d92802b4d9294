import Testing
import TrigpointCore

struct MarkSheetTests {
    private let sheet = AnnotationLayout(photoWidth: 4000, photoHeight: 3000)

    private func pairs(_ line: [AnnotationLayout.Spot]) -> [[Int]] { line.map { [$0.x, $0.y] } }

    @Test func anArrowHasBarbsAtItsTipAndABoxEndsWhereItBegan() {
        let (start, end) = (sheet.spot(x: 0.1, y: 0.2), sheet.spot(x: 0.5, y: 0.2))
        #expect((sheet.width, sheet.height) == (1000, 750))
        #expect(
            pairs(AnnotationLayout.arrow(from: start, to: end)) == [
                [100, 150], [500, 150], [468, 167], [500, 150], [468, 133],
            ])
        #expect(
            pairs(AnnotationLayout.box(from: start, to: sheet.spot(x: 1, y: 1))) == [
                [100, 150], [1000, 150], [1000, 750], [100, 750], [100, 150],
            ])
    }

    @Test func aLabelStaysOnThePhoto() {
        let short = sheet.label(ofLength: 5, at: sheet.spot(x: 0.1, y: 0))
        #expect(short.size == 40 && short.anchor.y == 40 && !short.endsAtAnchor)
        let long = sheet.label(ofLength: 60, at: sheet.spot(x: 0.9, y: 1))
        #expect(long.size == 25 && long.anchor.y == 738 && long.endsAtAnchor)
    }

    @Test(arguments: [0, -1, .nan, .infinity, 1e300] as [Double]) func absurdNumbersDoNotTrap(value: Double) {
        let sheet = AnnotationLayout(photoWidth: value, photoHeight: value)
        let spot = sheet.spot(x: value, y: -value)
        #expect((1...1000).contains(sheet.width) && AnnotationLayout.arrow(from: spot, to: spot).count == 5)
        #expect(sheet.label(ofLength: .max, at: spot).size == 12)
    }
}
