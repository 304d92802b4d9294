/// Chooses a report's position: the one given with it, or else that of its first photo that has one.
package struct PositionChoice<Position> {
    package private(set) var chosen: Position?
    private var isSettled: Bool

    /// Starts with the position that was given with the report, if any.
    ///
    /// - Parameter prefersPhotos: Whether the given position is only a fallback for when no photo has one.
    package init(given: Position?, prefersPhotos: Bool = false) {
        (chosen, isSettled) = (given, given != nil && !prefersPhotos)
    }

    /// Offers a photo's position. Call it for each photo in order.
    package mutating func consider(photo position: Position?) {
        if !isSettled, let position { (chosen, isSettled) = (position, true) }
    }
}
