import HTML
import TrigpointAPI
import TrigpointCommon
import TrigpointServices

/// The screens on which an admin adds or changes a map layer.
struct LayerForm {
    private let form: Form
    private let projects: [Project]

    init(_ sent: Form, of layer: LayerSource? = nil, projects: [Project]) {
        self.projects = projects
        guard let layer else {
            form = sent
            return
        }
        form = sent.prefilled([
            "name": layer.name, "layer": layer.layer ?? "", "credit": layer.credit, "project": layer.project,
            "kind": layer.isOverlay ? "overlay" : "base", "is_imagery": "\(layer.isImagery)",
            "may_store": "\(layer.mayStore)", "max_zoom": "\(layer.maxZoom)",
        ])
    }

    var newService: Screen {
        let form = form.prefilled([
            "service": "wms", "kind": "base", "is_imagery": "true", "project": LayerSource.everyProject,
            "max_zoom": "19",
        ])
        return screen(
            localized("Add a map service"),
            lead: localized("The server fetches its tiles, so that nobody sees the address or a key in it.")
        ) {
            form.post(to: Pages.addLayer.filled(), button: localized("Add layer")) {
                form.input("name", localized("Name"), .required())
                form.select(
                    "service", localized("Kind of service"),
                    options: [("wms", "WMS"), ("wmts", "WMTS"), ("xyz", localized("XYZ tiles"))])
                serviceControls(
                    form,
                    addressHelp:
                        localized(
                            "For XYZ, with {z}, {x} and {y}. Otherwise, the address of the service or of its capabilities."
                        ))
                sharedControls(form)
            }
        }
    }

    var newFile: Screen {
        let controls = Form(values: ["kind": "overlay", "is_imagery": "true", "may_store": "true"])
        return screen(
            localized("Upload a map file"),
            lead: localized("A drone survey or a site plan, as a GeoTIFF or a raster MBTiles file.")
        ) {
            form.postFile(
                to: Pages.addLayerFile.filled(), label: localized("File"),
                help:
                    localized(
                        "Up to \(LayerSources.maxFileBytes.asByteCount). A large GeoTIFF takes some minutes. Keep this page open."
                    ),
                button: localized("Upload")
            ) {
                controls.input("name", localized("Name"), .required())
                sharedControls(controls)
            }
        }
    }

    func editing(_ layer: LayerSource) -> Screen {
        screen(layer.name, lead: nil) {
            form.post(to: Pages.layer.filled(with: Argument(.layerSource, layer.id)), button: localized("Save")) {
                form.input("name", localized("Name"), .required())
                if let host = layer.host {
                    serviceControls(
                        form, addressHelp: localized("Leave it empty to keep the present address, at \(host)."))
                }
                sharedControls(form)
            }
        }
    }

    private func screen(_ title: String, lead: String?, @HTMLBuilder content: () -> HTML) -> Screen {
        Screen(title) {
            adminNavigation(current: Pages.layers)
            pageHeading(title, lead: lead)
            Tag.div("panel", content: content)
        }
    }

    @HTMLBuilder private func serviceControls(_ form: Form, addressHelp: String) -> HTML {
        form.input("address", localized("Address"), help: addressHelp, .autocomplete("off"))
        form.input(
            "layer", localized("Layer"),
            help: localized("Its name in a WMS or WMTS. Leave it empty to be told which there are."))
        form.input(
            "max_zoom", localized("Closest zoom level"),
            help: localized("Maps enlarge this level’s tiles when someone zooms in further."),
            .type("number"))
    }

    @HTMLBuilder private func sharedControls(_ form: Form) -> HTML {
        let choices = [
            ("", localized("Choose…")), (LayerSource.everyProject, localized("Any project whose owner chooses it")),
        ]
        form.input(
            "credit", localized("Credit"), help: localized("Maps and PDFs show this, as the publisher’s terms ask."))
        form.field("project", localized("For"), help: localized("Whoever can see a project can see its layers.")) {
            selectMenu(
                of: choices + projects.map { ($0.slug, localized("Only \($0.name)")) }, selecting: form["project"],
                $0 + [.required()])
        }
        form.choice(
            "kind", localized("Show it as"),
            options: [
                ("base", localized("A base map"), localized("It fills the map, like an aerial photo of the country.")),
                (
                    "overlay", localized("An overlay"),
                    localized("It lies on top of the base map, like parcel boundaries or a survey.")
                ),
            ])
        form.checkbox("is_imagery", localized("It is a photograph, whose colours stay the same on dark screens"))
        form.checkbox(
            "may_store",
            localized("Its terms allow storing tiles: on this server, on phones for offline use, and in PDFs"))
    }
}

extension Form {
    func layerEdit() throws -> LayerEdit {
        var edit = LayerEdit()
        (edit.name, edit.credit, edit.project) = (self["name"], self["credit"], self["project"])
        (edit.service, edit.address, edit.layer) = (try optional("service"), self["address"].nonEmpty, values["layer"])
        (edit.maxZoom, edit.isOverlay) = (try optional("max_zoom"), self["kind"] == "overlay")
        (edit.isImagery, edit.mayStore) = (self["is_imagery"] == "true", self["may_store"] == "true")
        return edit
    }
}
