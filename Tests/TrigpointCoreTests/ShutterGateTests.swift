import Testing
import TrigpointCore

@Suite struct ShutterGateTests {
    /// A gate with a receiver that gives a fix each second.
    private struct Walk {
        var gate: ShutterGate
        var now = 0.0

        init(_ rules: CaptureRules) { gate = ShutterGate(rules: rules, at: 0) }

        var reading: ShutterGate.Reading { gate.reading(at: now) }

        mutating func fix(accuracy: Double = 4, north metres: Double = 0, lag: Double = 0, times: Int = 1) throws {
            for _ in 0..<times {
                now += 1
                let latitude = -30 + metres / Earth.metresPerDegreeOfLatitude
                let position = try #require(Coordinate(latitude: latitude, longitude: 20))
                let time = Timestamp(milliseconds: Int64((now - lag) * 1000))
                let fix = try #require(Fix(position: position, accuracy: accuracy, time: time))
                gate.add(fix, deviceTime: Timestamp(milliseconds: Int64(now * 1000)), at: now)
            }
        }
    }

    @Test func aFixIsFreshForFiveSeconds() throws {
        var walk = Walk(.strict)
        #expect(walk.reading.wait == .position)
        try walk.fix()
        #expect(walk.gate.reading(at: 6).wait == nil)
        #expect(walk.gate.reading(at: 6.1).wait == .position && walk.gate.reading(at: 6.1).fix == nil)
    }

    @Test func anOldFixIsIgnoredButAWrongClockIsNot() throws {
        var cached = Walk(.strict)
        for lag in 600...605 { try cached.fix(lag: Double(lag)) }
        #expect(cached.reading.wait == .position)

        for gap in [7200.0, -7200] {
            var wrongClock = Walk(.strict)
            try wrongClock.fix(lag: gap, times: 2)
            #expect(wrongClock.reading.wait == nil)
        }
    }

    @Test func strictRulesNeverGiveUp() throws {
        var walk = Walk(.strict)
        try walk.fix(accuracy: 10.5, times: 60)
        walk.gate.isPositionUnavailable = true
        #expect(walk.reading.wait == .accuracy)
        try walk.fix(accuracy: 10)
        #expect(walk.reading.wait == nil)
    }

    @Test func casualRulesTakeTheBestOfThreeTries() throws {
        var walk = Walk(.casual)
        for accuracy in [400.0, 150] { try walk.fix(accuracy: accuracy) }
        #expect(walk.reading.wait == .accuracy)
        try walk.fix(accuracy: 300)
        #expect(walk.reading.wait == nil && walk.reading.isFallback && walk.reading.fix?.accuracy == 150)
    }

    @Test func casualRulesAllowAPhotoWithNoPositionInTheEnd() {
        var gate = ShutterGate(rules: .casual, at: 100)
        #expect([107.0, 108].map { gate.reading(at: $0).wait } == [.position, nil])
        gate.isPositionUnavailable = true
        #expect(gate.reading(at: 100).wait == nil)
    }

    @Test(arguments: [false, true])
    func theCountdownPassesOnlyIfNoConditionBreaks(isBroken: Bool) throws {
        var walk = Walk(CaptureRules(accuracy: 10, isStrict: true, requiresStillness: true))
        for step in 0..<6 { try walk.fix(north: 1.4 * Double(step)) }
        #expect(walk.reading.wait == .stillness)
        try walk.fix(north: 8, times: 6)

        walk.gate.pressShutter(at: walk.now)
        try walk.fix(north: 9)
        #expect(walk.gate.countdown(at: walk.now) == .running(secondsLeft: 4))
        try walk.fix(north: isBroken ? 14 : 8)
        try walk.fix(north: 8, times: 7)
        #expect(walk.gate.countdown(at: walk.now) == (isBroken ? .rejected(.stillness) : .passed))
    }

    @Test func averagingCountsGoodFixesAndStartsAgainElsewhere() throws {
        var walk = Walk(CaptureRules.strict.raisingSampleCount(to: 20))
        try walk.fix(times: 12)
        try walk.fix(accuracy: 50, times: 2)
        #expect(walk.reading.wait == .samples && walk.reading.sampleCount == 12)
        try walk.fix(north: 80)
        try walk.fix(times: 7)
        #expect(walk.reading.wait == nil && walk.reading.centroid == Coordinate(latitude: -30, longitude: 20))

        try walk.fix(north: 50, times: 3)
        #expect(walk.reading.wait == .samples && walk.reading.sampleCount == 1)
    }

    @Test func casualRulesUseTheLastFixWithItsAgeForTenMinutes() throws {
        var walk = Walk(.casual)
        try walk.fix()
        let later = walk.gate.reading(at: 10)
        #expect(later.wait == nil && later.fix?.accuracy == 4 && later.age == 9 && later.isStale)
        #expect([601.0, 602].map { walk.gate.reading(at: $0).fix != nil } == [true, false])

        var strict = Walk(.strict)
        try strict.fix()
        let locked = strict.gate.reading(at: 10)
        #expect(locked.wait == .position && locked.fix == nil && locked.age == 9)
    }

    @Test(arguments: [false, true])
    func averagingAndStandingStillSurviveFixesTenSecondsApart(isStrict: Bool) throws {
        var walk = Walk(CaptureRules(accuracy: 10, isStrict: isStrict, requiresStillness: true, sampleCount: 4))
        for count in 1...4 {
            walk.now += 9
            try walk.fix()
            #expect(walk.reading.sampleCount == count)
        }
        #expect(walk.reading.wait == nil && walk.reading.centroid != nil && walk.reading.isStill)

        // Ten seconds are enough to walk away.
        walk.now += 9
        try walk.fix(north: 12)
        #expect(walk.reading.wait == .stillness && walk.reading.sampleCount == 1)
        let silent = walk.gate.reading(at: walk.now + 31)
        #expect(silent.wait == (isStrict ? .position : nil) && !silent.isStill)
        walk.now += 31
        try walk.fix(north: 12)
        #expect(walk.reading.sampleCount == 1)
    }

    @Test func usersCanOnlyRaiseTheSampleCount() {
        let rules = CaptureRules(accuracy: 10, isStrict: true, sampleCount: 20)
        #expect([nil, 5, 30, 99].map { rules.raisingSampleCount(to: $0).sampleCount } == [20, 20, 30, 50])
        #expect([nil, -3].map { CaptureRules.casual.raisingSampleCount(to: $0).sampleCount } == [nil, 1])
    }
}
