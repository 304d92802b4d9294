/// Which of the positions that come with a report becomes its own: the one given, or else its first photo's.
package struct PositionChoice<Position> {
    package private(set) var chosen: Position?
    private var isSettled: Bool

    /// - Parameter prefersPhotos: Whether the given position only stands in for the photos'.
    package init(given: Position?, prefersPhotos: Bool = false) {
        (chosen, isSettled) = (given, given != nil && !prefersPhotos)
    }

    /// In the photos' order.
    package mutating func consider(photo position: Position?) {
        if !isSettled, let position { (chosen, isSettled) = (position, true) }
    }
}
