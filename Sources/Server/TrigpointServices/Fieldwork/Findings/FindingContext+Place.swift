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
                Finding(.place, .good, "Inside an area", "It was taken in \($0.quoted).")
            }
        }
        guard let position = capture.position else {
            return Finding(.place, .unknown, "No position", "The photo does not say where it was taken.")
        }
        let accuracy = capture.accuracyM ?? 0
        let accuracyNote =
            capture.accuracyM.map { "the fix is good to \($0.asDistance)" } ?? "the fix’s accuracy is unknown"
        if let quality = capture.fix?.quality, ["manual", "simulated"].contains(quality) {
            return Finding(.place, .bad, "Position not measured", "The receiver said that its fix was \(quality).")
        }
        switch target {
        case .point(let point):
            let distance = Geodesic(from: position, to: point).length
            let reason = "It was taken \(distance.asDistance) from the task’s point; \(accuracyNote)."
            if distance <= Self.pointRadius { return Finding(.place, .good, "At the place", reason) }
            return Finding(
                .place, distance <= Self.pointRadius + accuracy ? .doubtful : .bad, "\(distance.asDistance) away",
                reason)
        case .area(let outline):
            let (distance, isInside) = (outline.wayToEdge(from: position).length, outline.contains(position))
            let reason =
                "It was taken \(distance.asDistance) \(isInside ? "inside" : "outside") the edge; \(accuracyNote)"
            if distance <= accuracy {
                let summary = isInside ? "Inside, near the edge" : "At the parcel’s edge"
                return Finding(
                    .place, isInside ? .good : .doubtful, summary, "\(reason), so it could be on either side.")
            }
            return isInside
                ? Finding(.place, .good, "Inside the parcel", "\(reason).")
                : Finding(.place, .bad, "\(distance.asDistance) outside the parcel", "\(reason).")
        }
    }

    var direction: Finding? {
        guard let target = task?.target, let position = capture.position else { return nil }
        guard let heading = capture.trueHeading() else {
            return Finding(.direction, .unknown, "No direction", "The photo does not say where the camera pointed.")
        }
        let pointed = "The camera pointed at \(heading.fixed(0))°"
        let name = task?.area == nil ? "place" : "parcel"
        if case .area(let outline) = target, outline.contains(position) {
            let step = LocalPlane(at: position).coordinate(LocalPlane.Point(bearing: heading, length: 5))
            return outline.contains(step)
                ? Finding(.direction, .good, "Facing the parcel", "\(pointed), from inside the parcel.")
                : Finding(
                    .direction, .doubtful, "Facing out of the parcel", "\(pointed), where the parcel ends within 5 m.")
        }
        guard target.way(from: position)?.length ?? 0 > capture.accuracyM ?? 0 || task?.area != nil else {
            return Finding(
                .direction, .unknown, "Too near to tell", "\(pointed), from within the fix’s accuracy of the place.")
        }
        let angle = target.angle(from: position, offHeading: heading)
        return angle <= Self.facingAngle
            ? Finding(.direction, .good, "Facing the \(name)", "\(pointed), which has the \(name) in view.")
            : Finding(.direction, .bad, "Facing away", "\(pointed), which is \(angle.fixed(0))° off the \(name).")
    }
}
