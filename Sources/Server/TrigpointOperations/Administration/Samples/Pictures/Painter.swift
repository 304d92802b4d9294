import Drawing
import Foundation

/// Draws the shapes and scenery of the sample pictures. Colours are RGB numbers such as 0xFF8800.
final class Painter {
    static let (width, height) = (960.0, 720.0)

    let canvas = Bitmap(width: Int(width), height: Int(height))
    private var random: SampleRandom

    init(seed: Int) { random = SampleRandom(seed: seed) }

    func randomNumber(_ range: ClosedRange<Double>) -> Double { random.number(in: range) }

    func one<Value>(of first: Value, _ others: Value...) -> Value { random.pick([first] + others) }

    func box(_ x: Double, _ y: Double, _ width: Double, _ height: Double, _ colour: Int, opacity: Double = 1) {
        shape(Frame(x: x, y: y, width: width, height: height).corners, colour, opacity: opacity)
    }

    func shape(_ corners: [(x: Double, y: Double)], _ colour: Int, opacity: Double = 1) {
        canvas.draw([corners], fill: Colour(colour, opacity: opacity))
    }

    func line(_ points: [(x: Double, y: Double)], _ colour: Int, width: Double) {
        canvas.draw([points], closed: false, stroke: Colour(colour), width: width)
    }

    func disc(_ x: Double, _ y: Double, _ radius: Double, _ colour: Int, opacity: Double = 1) {
        canvas.drawDisc(x: x, y: y, radius: radius, fill: Colour(colour, opacity: opacity))
    }

    /// Fills the full width with a vertical gradient, from `y` down by `height` or to the bottom of the picture.
    func gradient(from y: Double, _ top: Int, _ bottom: Int, height: Double? = nil) {
        canvas.fill(
            Frame(x: 0, y: y, width: Self.width, height: height ?? Self.height - y), fadingFrom: Colour(top),
            to: Colour(bottom))
    }

    func daySky(to horizon: Double) {
        let (top, bottom) = one(of: (0x4F9BD9, 0xD5ECF7), (0x7FA6C4, 0xEEF0E6), (0x5B8FD0, 0xFBE9CF))
        gradient(from: 0, top, bottom, height: horizon + 1)
        for _ in 0..<4 {
            let (x, y, size) = (randomNumber(0...Self.width), randomNumber(50...horizon * 0.55), randomNumber(22...42))
            box(x - 1.3 * size, y, 2.7 * size, 0.6 * size, 0xFFFFFF)
            for (across, up, radius) in [(-1.3, 0.0, 0.6), (-0.4, 0.4, 1), (0.6, 0.2, 0.8), (1.4, -0.1, 0.5)] {
                disc(x + across * size, y - up * size, radius * size, 0xFFFFFF)
            }
        }
    }

    func hills(on horizon: Double, height: Double, _ colour: Int) {
        let (phase, pace) = (randomNumber(0...6), randomNumber(130...260))
        let ridge = stride(from: 0, through: Self.width, by: 8).map { x in
            let wave = 0.6 + 0.3 * sin(x / pace + phase) + 0.1 * sin(x / 47 + phase)
            return (x: x, y: horizon - height * wave)
        }
        shape(ridge + [(Self.width, horizon + 1), (0, horizon + 1)], colour)
    }

    func tree(_ x: Double, _ ground: Double, size: Double) {
        let (shade, light) = one(of: (0x2F6B3C, 0x468A4B), (0x3D7336, 0x63A047), (0x2B5F49, 0x3F8060))
        box(x - size * 0.09, ground - size * 1.2, size * 0.18, size * 1.2, 0x5B4330)
        disc(x - size * 0.45, ground - size * 1.25, size * 0.55, shade)
        disc(x + size * 0.45, ground - size * 1.3, size * 0.6, shade)
        disc(x - size * 0.05, ground - size * 1.7, size * 0.68, light)
    }

    /// Draws a label inside the central square, so that thumbnails do not crop it, and below a card's badges.
    func stamp(_ word: String) {
        let frame = Frame(x: Self.width / 2 - 110, y: Self.height - 76, width: 220, height: 56)
        shape(frame.corners, 0x1B2421, opacity: 0.72)
        let style = TextStyle(size: 36, isBold: true, colour: Colour(0xFFFFFF))
        let text = Paragraph(word, style, width: frame.width, alignment: .centre, in: canvas)
        text.draw(x: frame.x, y: frame.y + (frame.height - text.height) / 2, in: canvas)
    }
}
