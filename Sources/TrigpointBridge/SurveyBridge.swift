// Core's rules for tasks and paths, for the field app. Positions and points have the keys that the API gives them.

#if canImport(TrigpointCore)
    import TrigpointCore
#endif

/// Takes a `state`. Answers with `is_editable`, and the state `after` each step that can be taken.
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

/// Takes a position, and the GeoJSON coordinates of `polygons` or of a `point`.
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

/// Takes the `count` of points so far, the seconds `elapsed` since the last, and the `interval`. Answers with the step.
@_expose(wasm, "path_step") @_cdecl("path_step")
public func stepOfPath() -> UnsafeMutablePointer<UInt8>? {
    answer { request in
        let count = request["count"].number.flatMap { Int(exactly: $0) } ?? 0
        return .text(
            PathStep(after: count, elapsed: request["elapsed"].number ?? 0, interval: request["interval"].number ?? 1)
                .rawValue)
    }
}

/// Takes `points`. Answers with `length`, `closing_length`, and an `area` or a `flaw`.
@_expose(wasm, "path_shape") @_cdecl("path_shape")
public func shapeOfPath() -> UnsafeMutablePointer<UInt8>? {
    answer { request in
        let shape = PathShape(request["points"].items.compactMap { PathPoint($0) })
        let lengths: [(key: String, value: Message)] = [
            ("length", Message.number(shape.length)), ("closing_length", .number(shape.closingLength)),
        ]
        switch shape.enclosure {
        case .success(let ring): return .object(lengths + [("area", .number(ring.area))])
        case .failure(let flaw): return .object(lengths + [("flaw", .text(flaw.rawValue))])
        }
    }
}

/// Takes a `format`, a `name` and `points`. Answers with the file's `text` and `media_type`.
@_expose(wasm, "path_file") @_cdecl("path_file")
public func fileOfPath() -> UnsafeMutablePointer<UInt8>? {
    answer { request in
        guard let file = request["format"].text.flatMap({ PathFile(rawValue: $0) }) else { return .null }
        let text = file.text(
            of: request["points"].items.compactMap { PathPoint($0) }, named: request["name"].text ?? "")
        return .object([("text", .text(text)), ("media_type", .text(file.mediaType))])
    }
}

extension Coordinate {
    init?(_ message: Message) {
        self.init(latitude: message["latitude"].number ?? .nan, longitude: message["longitude"].number ?? .nan)
    }
}

extension PathPoint {
    fileprivate init?(_ message: Message) {
        guard let position = Coordinate(message), let time = message["time"].text.flatMap({ Timestamp($0) }) else {
            return nil
        }
        self.init(
            position: position, time: time, accuracy: message["accuracy_m"].number,
            altitude: message["altitude"].number,
            followsGap: message["follows_gap"].isTrue)
    }
}
