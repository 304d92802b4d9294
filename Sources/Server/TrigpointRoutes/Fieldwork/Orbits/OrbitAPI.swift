import TrigpointAPI
import TrigpointServices

extension Routes {
    mutating func addOrbitAPI(_ orbits: OrbitStore) {
        add(API.orbits) { context in try await orbits.orbits(as: context.caller) }
        add(API.addOrbits) { context, file in try await orbits.add(from: file, as: context.caller) }
    }
}
