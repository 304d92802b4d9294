import Foundation

/// Turns signals into calls of an ordinary closure.
public struct Signals {
    private let sources: [Int32: any DispatchSourceSignal]

    public init(_ numbers: Set<Int32>, handler: @escaping @Sendable () -> Void) {
        sources = Dictionary(
            uniqueKeysWithValues: numbers.map { number in
                signal(number, SIG_IGN)
                let source = DispatchSource.makeSignalSource(signal: number, queue: .global())
                source.setEventHandler(handler: handler)
                source.activate()
                return (number, source)
            })
    }

    public func restoreDefaults() {
        for (number, source) in sources {
            source.cancel()
            signal(number, SIG_DFL)
        }
    }
}
