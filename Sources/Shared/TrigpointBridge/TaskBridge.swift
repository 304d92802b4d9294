// Core's rules for tasks, for the field app. Positions have the keys that the API gives them.

#if canImport(TrigpointCore)
    import TrigpointCore
#endif

/// Describes a task's state. Takes a `state`. Answers with `is_editable`, and the state `after` each step that can be
/// taken.
@_expose(wasm, "task_state") @_cdecl("task_state")
public func describeTaskState() -> UnsafeMutablePointer<UInt8>? {
    answer { request in
        let state = request["state"].text.flatMap { TaskState(rawValue: $0) }
        let after = TaskState.Step.allCases.compactMap { step -> (key: String, value: Message)? in
            state?.after(step).map { (step.rawValue, Message.text($0.rawValue)) }
        }
        return .object([("is_editable", .flag(state?.isEditable ?? false)), ("after", .object(after))])
    }
}

/// Finds the way to a task's target. Takes a position, and the GeoJSON coordinates of `polygons` or of a `point`.
/// Answers with the `distance` and `bearing` to them, or with null from inside.
@_expose(wasm, "target_way") @_cdecl("target_way")
public func wayToTarget() -> UnsafeMutablePointer<UInt8>? {
    answer { request in
        func corner(_ pair: Message) -> Coordinate? {
            let numbers = pair.items.compactMap { $0.number }
            return numbers.count >= 2 ? Coordinate(latitude: numbers[1], longitude: numbers[0]) : nil
        }
        let polygons = request["polygons"].items.map {
            $0.items.compactMap { Ring($0.items.compactMap { corner($0) }) }
        }
        let target =
            Outline(polygons: polygons).map { Target.area($0) } ?? corner(request["point"]).map { Target.point($0) }
        guard let here = Coordinate(request), let way = target?.way(from: here) else { return .null }
        return .object([("distance", .number(way.length)), ("bearing", .number(way.bearing))])
    }
}
