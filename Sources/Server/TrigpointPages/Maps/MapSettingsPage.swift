import HTML
import TrigpointAPI
import TrigpointCommon
import TrigpointServices

extension Pages {
    static let mapSettings: PathTemplate = "\(prefix: project)/map-settings"
}

private let layerPrefix = "layer-"

extension PageRoutes {
    mutating func addMapSettingsPage(_ services: Services) {
        let layers = services.projectLayers
        addScreen(Pages.mapSettings) { context, form in
            try await mapSettingsScreen(
                services.projects.project(context.slug, as: context.caller, needing: .owner),
                offered: layers.offered(to: context.slug, as: context.caller),
                shown: layers.layers(of: context.slug, as: context.caller),
                isAdmin: context.caller.user?.isAdmin == true, form)
        } onSubmit: { context, form in
            let usual: LayerSource.ID? = try form.optional("usual")
            let others = try await layers.offered(to: context.slug, as: context.caller)
                .filter { form[layerPrefix + $0.id] == "true" }.compactMap { LayerSource.ID($0.id) }
                .filter { $0 != usual }
            _ = try await layers.choose(
                LayerChoice(layers: (usual.map { [$0] } ?? []) + others), for: context.slug, as: context.caller)
            return context.redirect(to: Pages.mapSettings, notice: .saved)
        }
    }
}

private func mapSettingsScreen(_ project: Project, offered: [MapLayer], shown: [MapLayer], isAdmin: Bool, _ sent: Form)
    -> Screen
{
    let (bases, overlays) = (offered.filter { !$0.isOverlay }, offered.filter(\.isOverlay))
    let usual = shown.first(where: bases.contains)
    var values = Dictionary(uniqueKeysWithValues: shown.filter { $0 != usual }.map { (layerPrefix + $0.id, "true") })
    values["usual"] = usual?.id ?? ""
    let form = sent.prefilled(values)
    func options(_ layers: [MapLayer]) -> [(value: String, label: String)] {
        layers.map { ($0.id, $0.mayStore ? $0.name : localized("\($0.name) (online only)")) }
    }
    return Screen(localized("Map"), in: (project, .settings)) {
        settingsNavigation(project, current: Pages.mapSettings)
        pageHeading(
            localized("Map"),
            lead: localized("The layers of this project’s maps, in the console, the app and PDFs.") + " "
                + (project.isPublic
                    ? localized("The project is public, so anyone can see them.")
                    : localized("Only members can see them."))
        ) {
            if isAdmin { Tag.a("button", .href(Pages.layers.filled())) { localized("Add layers") } }
        }
        if offered.isEmpty {
            emptyState(
                localized("No layers to choose from"),
                localized("An admin can add aerial photos, a cadastre, a drone survey or a site plan.")
            )
        } else {
            Tag.div("panel") {
                form.post(to: Pages.mapSettings.url(project), button: localized("Save")) {
                    if !bases.isEmpty {
                        form.select(
                            "usual", localized("Base map"),
                            options: [("", localized("The server’s standard map"))] + options(bases))
                    }
                    if bases.count > 1 {
                        form.checkboxes(layerPrefix, localized("Other base maps to switch to"), options: options(bases))
                    }
                    if !overlays.isEmpty {
                        form.checkboxes(layerPrefix, localized("Overlays"), options: options(overlays))
                    }
                }
            }
        }
        Tag.div("map pin-map", .data("layer-preview", API.clusters.path.url(project))) { HTML.empty }
    }
}
