import TestRandom
import Testing
import TrigpointCore

@Suite struct UprightingTests {
    private static let side = 16

    /// A picture of a scene that needs `turns` clockwise to be upright.
    private func sketch(_ scene: [Double], needing turns: Int, isLandscape: Bool) throws -> Uprighting.Sketch {
        var pixels = scene
        for _ in 0..<turns & 3 {
            pixels = pixels.indices.map { pixels[$0 % Self.side * Self.side + Self.side - 1 - $0 / Self.side] }
        }
        return try #require(Uprighting.Sketch(brightness: pixels, isLandscape: isLandscape))
    }

    @Test func aStillEndsUprightHoweverThePhoneTheScreenAndTheStillAreTurned() throws {
        var random = SeededRandom(seed: 19)
        for round in 0..<500 {
            let scene = (0..<Self.side * Self.side).map { _ in Double(random.integer(in: 0...255)) }
            // A still is exposed differently, and has its own noise.
            let exposed = scene.map { $0 * 0.6 + Double(random.integer(in: 0...60)) }
            let (hold, screen, still) = (round & 3, round >> 2 & 3, round >> 4 & 3)
            let turns = try Uprighting(screenTurns: screen, hold: hold).turns(
                of: sketch(exposed, needing: still - hold, isLandscape: still % 2 == 1),
                beside: sketch(scene, needing: screen - hold, isLandscape: screen % 2 == 1))
            #expect(turns == (still - hold) & 3, "round \(round)")
        }
    }

    @Test(arguments: [0, 1, 3])
    func aBlankStillInPortraitIsTurnedLikeTheScreen(screen: Int) throws {
        let wall = [Double](repeating: 90, count: Self.side * Self.side)
        let turns = try Uprighting(screenTurns: screen, hold: nil).turns(
            of: sketch(wall, needing: 0, isLandscape: false),
            beside: sketch(wall, needing: 0, isLandscape: screen % 2 == 1))
        #expect(turns == -screen & 3)
    }

    @Test func gravityTellsHowThePhoneIsHeldUnlessItLiesFlatOrDiagonally() {
        let angles: [(beta: Double, gamma: Double)] = [(80, 0), (0, -80), (-80, 0), (0, 80), (10, -10), (45, -90)]
        #expect(angles.map { Attitude(alpha: nil, beta: $0.beta, gamma: $0.gamma)?.hold } == [0, 1, 2, 3, nil, nil])
        #expect([false, true].map { Uprighting(screenTurns: 0, hold: 1, facesUser: $0).frameTurns } == [3, 1])
    }

    @Test func aCompassThatIsNotValidGivesNoAzimuth() {
        let azimuths = [10.0, -1].map {
            Attitude(alpha: 17, beta: 90, gamma: 0, compassHeading: 0, compassAccuracy: $0)?.azimuth
        }
        #expect(azimuths == [0, nil])
    }
}
