/// A line on standard error that is redrawn in place. It shows nothing unless that is a terminal.
public struct ProgressBar: Sendable {
    private static let width = 24
    private static let redrawInterval = Duration.milliseconds(80)
    private static let eraseLine = "\r\u{1B}[K"

    private let isEnabled = Terminal.canRedraw
    private var drawnAt: ContinuousClock.Instant?

    public init() {}

    public mutating func draw(_ done: Int, of total: Int, _ caption: String) {
        guard isEnabled, drawnAt.map({ .now - $0 >= Self.redrawInterval }) ?? true else { return }
        drawnAt = .now
        let percent = min(max(done * 100 / max(total, 1), 0), 100)
        let filled = percent * Self.width / 100
        let bar = String(repeating: "█", count: filled) + String(repeating: "░", count: Self.width - filled)
        Terminal.note("\(Self.eraseLine)\(bar) \(percent)%  \(caption)", terminator: "")
    }

    /// Erases the bar. Call it before writing anything else.
    public mutating func clear() {
        if drawnAt.take() != nil { Terminal.note(Self.eraseLine, terminator: "") }
    }
}
