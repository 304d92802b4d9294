/// A first-in, first-out queue. Unlike an `ArraySlice`, it releases an element as soon as that is removed.
public struct Queue<Element> {
    private var arriving: [Element] = []
    /// The oldest elements, in reverse order.
    private var leaving: [Element] = []

    public init() {}

    public var isEmpty: Bool { arriving.isEmpty && leaving.isEmpty }
    public var last: Element? { arriving.last ?? leaving.first }

    public mutating func append(_ element: Element) { arriving.append(element) }

    public mutating func popFirst() -> Element? {
        if leaving.isEmpty { leaving = exchange(&arriving, with: []).reversed() }
        return leaving.popLast()
    }

    public mutating func popLast() -> Element? { arriving.popLast() ?? (leaving.isEmpty ? nil : leaving.removeFirst()) }
}
