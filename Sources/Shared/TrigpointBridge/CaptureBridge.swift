// Core's capture rules for the field app, as functions of doubles.

// The WebAssembly build compiles Core into this module instead.
#if canImport(TrigpointCore)
    import TrigpointCore
#endif

// A WebAssembly instance has one thread.
nonisolated(unsafe) private var gate = ShutterGate(rules: .casual, at: 0)
nonisolated(unsafe) private var pixels: (still: [Double], frame: [Double]) = ([], [])

/// Computes the range of sample counts that the project allows. Results: the least, usual and greatest count.
@_expose(wasm, "sample_counts") @_cdecl("sample_counts")
public func sampleCounts(_ projectCount: Double) {
    var rules = CaptureRules.casual
    rules.sampleCount = Int(exactly: projectCount)
    results = [0, rules.sampleCount ?? CaptureRules.usualSampleCount, .max].map {
        rules.raisingSampleCount(to: $0).sampleCount.map(Double.init)
    }
}

@_expose(wasm, "gate_open") @_cdecl("gate_open")
public func openGate(
    _ accuracy: Double, _ isStrict: Double, _ requiresStillness: Double, _ projectSamples: Double,
    _ userSamples: Double, _ now: Double
) {
    let rules = CaptureRules(
        accuracy: accuracy, isStrict: isStrict == 1, requiresStillness: requiresStillness == 1,
        sampleCount: Int(exactly: projectSamples))
    gate = ShutterGate(rules: rules.raisingSampleCount(to: Int(exactly: userSamples)), at: now)
}

/// Adds a fix to the gate. Times are milliseconds since 1970.
@_expose(wasm, "gate_add") @_cdecl("gate_add")
public func addFix(
    _ latitude: Double, _ longitude: Double, _ accuracy: Double, _ altitude: Double, _ fixTime: Double,
    _ deviceTime: Double, _ now: Double
) {
    guard let position = Coordinate(latitude: latitude, longitude: longitude), let time = timestamp(fixTime),
        let deviceTime = timestamp(deviceTime),
        let fix = Fix(position: position, accuracy: accuracy, altitude: altitude, time: time)
    else { return }
    gate.add(fix, deviceTime: deviceTime, at: now)
}

@_expose(wasm, "gate_unavailable") @_cdecl("gate_unavailable")
public func notePositionUnavailable() { gate.isPositionUnavailable = true }

@_expose(wasm, "gate_read") @_cdecl("gate_read")
public func readGate(_ now: Double) {
    let reading = gate.reading(at: now)
    let fix = reading.fix
    results = [Double(reading.wait?.rawValue ?? 0), reading.isFallback ? 1 : 0, reading.isStill ? 1 : 0]
    results += [Double(reading.sampleCount), gate.rules.sampleCount.map(Double.init)]
    results += [fix?.position.latitude, fix?.position.longitude, fix?.accuracy, fix?.altitude]
    results += [fix.map { Double($0.time.milliseconds) }, reading.centroid?.latitude, reading.centroid?.longitude]
    results += [reading.age, reading.isStale ? 1 : 0]
}

@_expose(wasm, "gate_press") @_cdecl("gate_press")
public func pressShutter(_ now: Double) { gate.pressShutter(at: now) }

/// Returns the countdown's seconds left, 0 when the shot may be taken, or the negated `Wait` that rejected it.
@_expose(wasm, "gate_countdown") @_cdecl("gate_countdown")
public func countdown(_ now: Double) -> Double {
    switch gate.countdown(at: now) {
    case .running(let secondsLeft): Double(secondsLeft)
    case .passed: 0
    case .rejected(let wait): Double(-wait.rawValue)
    }
}

/// Returns the direction from true north for one from magnetic north, at a position and a time.
@_expose(wasm, "true_heading") @_cdecl("true_heading")
public func trueHeading(_ heading: Double, _ latitude: Double, _ longitude: Double, _ time: Double) -> Double {
    guard let position = Coordinate(latitude: latitude, longitude: longitude) else { return heading }
    return MagneticModel.trueHeading(magnetic: heading, at: position, on: timestamp(time))
}

/// Computes the camera's direction. Results: azimuth, tilt and hold.
@_expose(wasm, "attitude") @_cdecl("attitude")
public func attitude(
    _ alpha: Double, _ beta: Double, _ gamma: Double, _ compassHeading: Double, _ compassAccuracy: Double
) {
    let attitude = Attitude(
        alpha: alpha, beta: beta, gamma: gamma, compassHeading: compassHeading, compassAccuracy: compassAccuracy)
    results = [attitude?.azimuth, attitude?.tilt, attitude?.hold.map(Double.init)]
}

/// Adds the brightness of the next pixel of a still and of a frame of the live view, for `upright_turns`.
@_expose(wasm, "upright_add") @_cdecl("upright_add")
public func addPixels(_ still: Double, _ frame: Double) {
    pixels.still.append(still)
    pixels.frame.append(frame)
}

/// Returns the quarter turns clockwise that make the still upright or, if no pixels were added, the frame.
@_expose(wasm, "upright_turns") @_cdecl("upright_turns")
public func uprightTurns(
    _ screenTurns: Double, _ hold: Double, _ facesUser: Double, _ isStillLandscape: Double, _ isFrameLandscape: Double
) -> Double {
    defer { pixels = ([], []) }
    let uprighting = Uprighting(
        screenTurns: Int(exactly: screenTurns) ?? 0, hold: Int(exactly: hold), facesUser: facesUser == 1)
    guard let still = Uprighting.Sketch(brightness: pixels.still, isLandscape: isStillLandscape == 1),
        let frame = Uprighting.Sketch(brightness: pixels.frame, isLandscape: isFrameLandscape == 1)
    else { return Double(uprighting.frameTurns) }
    return Double(uprighting.turns(of: still, beside: frame))
}

/// Converts milliseconds since 1970. Returns nil beyond a JavaScript date's range, so that differences cannot overflow.
private func timestamp(_ milliseconds: Double) -> Timestamp? {
    abs(milliseconds) <= 8.64e15 ? Timestamp(milliseconds: Int64(milliseconds)) : nil
}
