// Core's rules for paths, for the field app. Points have the keys that the API gives them.

#if canImport(TrigpointCore)
    import TrigpointCore
#endif

/// Decides what a recording does with a fix. Takes the `count` of points so far, the seconds `elapsed` since the last,
/// and the `interval`. Answers with the step.
@_expose(wasm, "path_step") @_cdecl("path_step")
public func stepOfPath() -> UnsafeMutablePointer<UInt8>? {
    answer { request in
        let count = request["count"].number.flatMap { Int(exactly: $0) } ?? 0
        return .text(
            PathStep(after: count, elapsed: request["elapsed"].number ?? 0, interval: request["interval"].number ?? 1)
                .rawValue)
    }
}

/// Measures a path. Takes `points`. Answers with `length`, `closing_length`, and an `area` or a `flaw`.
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

/// Writes a path as GPX or KML. Takes a `format`, a `name` and `points`. Answers with the file's `text` and
/// `media_type`.
@_expose(wasm, "path_file") @_cdecl("path_file")
public func fileOfPath() -> UnsafeMutablePointer<UInt8>? {
    answer { request in
        guard let file = request["format"].text.flatMap({ PathFile(rawValue: $0) }) else { return .null }
        let text = file.text(
            of: request["points"].items.compactMap { PathPoint($0) }, named: request["name"].text ?? "")
        return .object([("text", .text(text)), ("media_type", .text(file.mediaType))])
    }
}

extension PathPoint {
    fileprivate init?(_ message: Message) {
        guard let position = Coordinate(message), let time = Timestamp(message: message["time"]) else { return nil }
        self.init(
            position: position, time: time, accuracy: message["accuracy_m"].number,
            altitude: message["altitude"].number, followsGap: message["follows_gap"].isTrue)
    }
}
