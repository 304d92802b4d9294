import HTML
import TrigpointAPI
import TrigpointCommon
import TrigpointServices

extension PageRoutes {
    mutating func addOrbitPage(_ services: Services) {
        let orbits = services.orbits

        let screen: ScreenBuilder = { context, form in
            try context.caller.requireAdmin()
            return orbitScreen(
                try await orbits.orbits(as: context.caller), now: services.clock(),
                isRefreshed: !services.orbitSources.isEmpty,
                refusals: try await services.orbitSources.refusals(as: context.caller), form)
        }
        addScreen(Pages.orbits, screen)
        addFileForm(Pages.orbits, on: screen) { context, file in
            _ = try await orbits.add(from: file, as: context.caller)
            return context.redirect(to: Pages.orbits, notice: .saved)
        }
    }
}

private func orbitScreen(_ orbits: Orbits, now: Timestamp, isRefreshed: Bool, refusals: [String], _ form: Form)
    -> Screen
{
    let sets = (try? ElementSet.all(in: Array(orbits.elements.utf8))) ?? []
    let counts = Constellation.allCases.map { system in
        Fact(system.name, sets.count { $0.constellation == system }.counting("satellite"))
    }
    let age = orbits.epoch.map { max(Int((now - $0) / .days(1)), 0).counting("day") }
    return Screen(localized("Sky map")) {
        adminNavigation(current: Pages.orbits)
        pageHeading(
            localized("Sky map"),
            lead: localized("Phones work out where satellites should be from these element sets, with no network."))
        panel(localized("Element sets")) {
            factList(counts + [Fact(localized("Age"), age, source: localized("Up to a week is best"))])
            for refusal in refusals { Tag.p("alert prose", .role("alert")) { refusal } }
            Tag.p("muted") {
                isRefreshed
                    ? localized("The server fetches new ones twice a day.")
                    : localized("Start the server with --tle-url to have it fetch new ones twice a day.")
            }
        }
        panel(
            localized("Upload"),
            lead: localized("OMM as CSV, or TLEs, such as CelesTrak’s group “gnss”. It adds to what is known.")
        ) {
            form.postFile(to: Pages.orbits.filled(), label: localized("CSV or TLE file"), button: localized("Upload"))
        }
    }
}
