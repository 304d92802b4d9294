import Testing
import TrigpointCore

@Suite struct AttitudeTests {
    @Test(arguments: [
        // Alpha, beta, gamma; azimuth, tilt.
        [0.0, 90, 0, 0, 90], [270, 90, 0, 90, 90], [0, 60, 0, 0, 60], [0, 120, 0, 0, 120],
        // Both landscapes, and upside down.
        [90, 0, -90, 0, 90], [270, 0, 90, 0, 90], [180, -90, 0, 0, 90], [0, 0, -90, 90, 90],
        // Just west of north.
        [0.01, 90, 0, 0, 90],
    ])
    func theCamerasDirectionFollowsTheAngles(values: [Double]) {
        let attitude = Attitude(alpha: values[0], beta: values[1], gamma: values[2])
        #expect([attitude?.azimuth, attitude?.tilt] == [values[3], values[4]])
        #expect(attitude?.azimuth?.sign == .plus)
    }

    @Test func theCompassOfIOSIsTurnedWithThePhone() {
        let holds = [(90.0, 0.0), (0, -90), (0, 90), (-90, 0)]
        let azimuths = holds.map { Attitude(alpha: nil, beta: $0, gamma: $1, compassHeading: 300)?.azimuth }
        #expect(azimuths == [300, 30, 210, 120])
    }

    @Test func withoutNorthOrFacingTheGroundThereIsOnlyTilt() {
        for attitude in [Attitude(alpha: nil, beta: 5, gamma: 0), Attitude(alpha: 40, beta: 5, gamma: 0)] {
            #expect(attitude?.azimuth == nil && attitude?.tilt == 5)
        }
        #expect(Attitude(alpha: 0, beta: .nan, gamma: 0) == nil)
    }
}
