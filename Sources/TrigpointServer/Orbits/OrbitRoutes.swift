import HTML
import TrigpointAPI

extension Routes {
    mutating func addOrbitRoutes(_ features: Features) {
        let orbits = features.orbits
        add(API.orbits) { call in try await orbits.orbits(as: call.caller) }
        add(API.addOrbits) { call, file in try await orbits.add(from: file, as: call.caller) }

        let screen: ScreenBuilder = { call, form in
            try call.caller.requireAdmin()
            return orbitScreen(
                try await orbits.orbits(as: call.caller), now: features.store.clock(),
                isRefreshed: !orbits.sources.isEmpty, form)
        }
        addScreen(Pages.orbits, screen)
        addFileForm(Pages.orbits, on: screen) { call, file in
            _ = try await orbits.add(from: file, as: call.caller)
            return call.redirect(to: Pages.orbits, notice: .saved)
        }
    }
}

private func orbitScreen(_ orbits: Orbits, now: Timestamp, isRefreshed: Bool, _ form: Form) -> Screen {
    let sets = (try? ElementSet.all(in: Array(orbits.elements.utf8))) ?? []
    let counts = Constellation.allCases.map { system in
        Fact(system.name, sets.count { $0.constellation == system }.counting("satellite"))
    }
    let age = orbits.epoch.map { max(Int((now - $0) / .days(1)), 0).counting("day") }
    return Screen("Sky map") {
        adminNavigation(current: Pages.orbits)
        pageHeading(
            "Sky map", lead: "Phones work out where satellites should be from these element sets, with no network.")
        panel("Element sets") {
            factList(counts + [Fact("Age", age, source: "Up to a week is best")])
            Tag.p("muted") {
                isRefreshed
                    ? "The server fetches new ones twice a day."
                    : "Start the server with --tle-url to have it fetch new ones twice a day."
            }
        }
        panel("Upload", lead: "A TLE file, such as CelesTrak’s group “gnss”. It adds to what is known.") {
            form.postFile(to: Pages.orbits.filled(), label: "TLE file", button: "Upload")
        }
    }
}
