import TrigpointAPI
import TrigpointCommon

extension FindingContext {
    /// A photo within this many metres of a task's point counts as taken there.
    private static let pointRadius = 30.0
    /// How many degrees the camera may point away from the target: half of a phone camera's field of view, plus the
    /// same again for compass error.
    private static let facingAngle = 45.0

    var place: Finding? {
        guard let target = task?.target else {
            return surroundingArea.map {
                Finding(.place, .good, localized("Inside an area"), localized("It was taken in \($0.quoted)."))
            }
        }
        guard let position = capture.position else {
            return Finding(
                .place, .unknown, localized("No position"), localized("The photo does not say where it was taken."))
        }
        let accuracy = capture.accuracyM ?? 0
        let accuracyNote =
            capture.accuracyM.map { localized("the fix is good to \($0.asDistance)") }
            ?? localized("the fix’s accuracy is unknown")
        if let quality = capture.fix?.quality, ["manual", "simulated"].contains(quality) {
            let reason =
                quality == "manual"
                ? localized("The receiver said that its fix was manual.")
                : localized("The receiver said that its fix was simulated.")
            return Finding(.place, .bad, localized("Position not measured"), reason)
        }
        let tooRough =
            accuracy > Self.pointRadius
            ? Finding(
                .place, .doubtful, localized("Position too rough"),
                localized("The fix is only good to \(accuracy.asDistance), so it could have been taken elsewhere."))
            : nil
        switch target {
        case .point(let point):
            let distance = Geodesic(from: position, to: point).length
            let reason = localized("It was taken \(distance.asDistance) from the task’s point; \(accuracyNote).")
            if distance <= Self.pointRadius {
                return tooRough ?? Finding(.place, .good, localized("At the place"), reason)
            }
            return Finding(
                .place, distance <= Self.pointRadius + accuracy ? .doubtful : .bad,
                localized("\(distance.asDistance) away"),
                reason)
        case .area(let outline):
            let (distance, isInside) = (outline.wayToEdge(from: position).length, outline.contains(position))
            let length = distance.asDistance
            if distance <= accuracy {
                return isInside
                    ? tooRough
                        ?? Finding(
                            .place, .good, localized("Inside, near the edge"),
                            localized(
                                "It was taken \(length) inside the edge; \(accuracyNote), so it could be on either side."
                            ))
                    : Finding(
                        .place, .doubtful, localized("At the parcel’s edge"),
                        localized(
                            "It was taken \(length) outside the edge; \(accuracyNote), so it could be on either side."))
            }
            return isInside
                ? Finding(
                    .place, .good, localized("Inside the parcel"),
                    localized("It was taken \(length) inside the edge; \(accuracyNote)."))
                : Finding(
                    .place, .bad, localized("\(length) outside the parcel"),
                    localized("It was taken \(length) outside the edge; \(accuracyNote)."))
        }
    }

    var direction: Finding? {
        guard let target = task?.target, let position = capture.position else { return nil }
        guard let heading = capture.trueHeading() else {
            return Finding(
                .direction, .unknown, localized("No direction"),
                localized("The photo does not say where the camera pointed."))
        }
        let degrees = heading.fixed(0)
        if case .area(let outline) = target, outline.contains(position) {
            let step = LocalPlane(at: position).coordinate(LocalPlane.Point(bearing: heading, length: 5))
            return outline.contains(step)
                ? Finding(
                    .direction, .good, localized("Facing the parcel"),
                    localized("The camera pointed at \(degrees)°, from inside the parcel."))
                : Finding(
                    .direction, .doubtful, localized("Facing out of the parcel"),
                    localized("The camera pointed at \(degrees)°, where the parcel ends within 5 m."))
        }
        guard target.way(from: position)?.length ?? 0 > capture.accuracyM ?? 0 || task?.area != nil else {
            return Finding(
                .direction, .unknown, localized("Too near to tell"),
                localized("The camera pointed at \(degrees)°, from within the fix’s accuracy of the place."))
        }
        let angle = target.angle(from: position, offHeading: heading)
        let isParcel = task?.area != nil
        guard angle <= Self.facingAngle else {
            let reason =
                isParcel
                ? localized("The camera pointed at \(degrees)°, which is \(angle.fixed(0))° off the parcel.")
                : localized("The camera pointed at \(degrees)°, which is \(angle.fixed(0))° off the place.")
            return Finding(.direction, .bad, localized("Facing away"), reason)
        }
        return isParcel
            ? Finding(
                .direction, .good, localized("Facing the parcel"),
                localized("The camera pointed at \(degrees)°, which has the parcel in view."))
            : Finding(
                .direction, .good, localized("Facing the place"),
                localized("The camera pointed at \(degrees)°, which has the place in view."))
    }
}
