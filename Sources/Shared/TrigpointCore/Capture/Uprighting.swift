/// Works out how a camera's picture must be turned to be upright.
///
/// Browsers turn the live view to fit the screen, but differ in how they turn a full-size still. So the still is
/// compared with a frame of the live view, and gravity adds the turn that a locked screen has not made.
public struct Uprighting: Sendable {
    /// A picture as the browser shows it, reduced to what tells its orientation.
    public struct Sketch: Sendable {
        public static let side = 8

        /// The brightness of the picture's central square: `side` rows from the top, of `side` values each.
        let brightness: [Double]
        let isLandscape: Bool

        /// - Parameter brightness: The central square row by row, at any multiple of `side`.
        public init?(brightness: [Double], isLandscape: Bool) {
            let width = Int(Double(brightness.count).squareRoot())
            guard width > 0, width * width == brightness.count, width % Self.side == 0 else { return nil }
            let step = width / Self.side
            var cells = [Double](repeating: 0, count: Self.side * Self.side)
            for (index, value) in brightness.enumerated() {
                cells[index / width / step * Self.side + index % width / step] += value / Double(step * step)
            }
            (self.brightness, self.isLandscape) = (cells, isLandscape)
        }

        /// The correlation with another sketch, from -1 to 1, once this one is turned clockwise. It is 0 for a picture
        /// of one tone.
        func likeness(to other: Sketch, turned turns: Int) -> Double {
            var cells = brightness
            for _ in 0..<turns {
                cells = cells.indices.map { cells[(Self.side - 1 - $0 % Self.side) * Self.side + $0 / Self.side] }
            }
            let (own, others) = (Self.centred(cells), Self.centred(other.brightness))
            let spread = (Self.dot(own, own) * Self.dot(others, others)).squareRoot()
            // Less than one level of 256 in each cell is noise.
            return spread > Double(cells.count) ? Self.dot(own, others) / spread : 0
        }

        private static func centred(_ values: [Double]) -> [Double] {
            let mean = values.reduce(0, +) / Double(values.count)
            return values.map { $0 - mean }
        }

        private static func dot(_ one: [Double], _ other: [Double]) -> Double {
            one.indices.reduce(0) { $0 + one[$1] * other[$1] }
        }
    }

    /// How much better than the usual turn another must fit to be believed.
    private static let margin = 0.2

    private let screenTurns: Int
    /// The quarter turns clockwise, from 0 to 3, that make a frame of the live view upright.
    public let frameTurns: Int

    /// - Parameter screenTurns: The quarter turns counter-clockwise from portrait that the screen is drawn for.
    /// - Parameter hold: The same for the phone itself, from `Attitude`, or nil if that is unknown.
    public init(screenTurns: Int, hold: Int?, facesUser: Bool = false) {
        let direction = facesUser ? -1 : 1
        self.screenTurns = (direction &* screenTurns) & 3
        frameTurns = hold.map { (direction &* (screenTurns &- $0)) & 3 } ?? 0
    }

    /// The quarter turns clockwise, from 0 to 3, that make a still upright.
    public func turns(of still: Sketch, beside frame: Sketch) -> Int {
        // A still of the other shape is most likely in portrait, however the screen is turned.
        let usual = still.isLandscape == frame.isLandscape ? 0 : screenTurns == 1 ? 3 : 1
        let opposite = (usual + 2) & 3
        let advantage = still.likeness(to: frame, turned: opposite) - still.likeness(to: frame, turned: usual)
        return ((advantage > Self.margin ? opposite : usual) + frameTurns) & 3
    }
}
