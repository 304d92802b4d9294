// Core's distances and positions for the field app, as functions of doubles.

#if canImport(TrigpointCore)
    import TrigpointCore
#endif

nonisolated(unsafe) private var spot: DuplicateSearchArea?
nonisolated(unsafe) private var choice = PositionChoice<Double>(given: nil)

@_expose(wasm, "distance") @_cdecl("distance")
public func distance(_ fromLatitude: Double, _ fromLongitude: Double, _ toLatitude: Double, _ toLongitude: Double)
    -> Double
{
    guard let start = Coordinate(latitude: fromLatitude, longitude: fromLongitude),
        let end = Coordinate(latitude: toLatitude, longitude: toLongitude)
    else { return .nan }
    return start.distance(to: end)
}

/// Sets the position that `spot_distance` compares with. Results: the west, south, east and north of its box.
@_expose(wasm, "spot_open") @_cdecl("spot_open")
public func openSpot(_ latitude: Double, _ longitude: Double, _ roundingM: Double) {
    spot = Coordinate(latitude: latitude, longitude: longitude).map {
        DuplicateSearchArea(as: $0, roundingM: Int(exactly: roundingM))
    }
    let box = spot?.box
    results = [box?.west, box?.south, box?.east, box?.north]
}

@_expose(wasm, "spot_distance") @_cdecl("spot_distance")
public func distanceWithinSpot(_ latitude: Double, _ longitude: Double) -> Double {
    Coordinate(latitude: latitude, longitude: longitude).flatMap { spot?.distance(to: $0) } ?? .nan
}

/// Starts choosing a report's position. Each candidate is a number of the caller's.
@_expose(wasm, "position_open") @_cdecl("position_open")
public func openPositionChoice(_ given: Double) {
    choice = PositionChoice(given: given.isNaN ? nil : given)
    results = [choice.chosen]
}

/// Offers the next photo's position. Result: the candidate that wins so far.
@_expose(wasm, "position_of_photo") @_cdecl("position_of_photo")
public func considerPosition(_ photo: Double) {
    choice.consider(photo: photo.isNaN ? nil : photo)
    results = [choice.chosen]
}
