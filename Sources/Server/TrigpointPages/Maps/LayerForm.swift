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
            "Add a map service", lead: "The server fetches its tiles, so that nobody sees the address or a key in it."
        ) {
            form.post(to: Pages.addLayer.filled(), button: "Add layer") {
                form.input("name", "Name", .required())
                form.select(
                    "service", "Kind of service", options: [("wms", "WMS"), ("wmts", "WMTS"), ("xyz", "XYZ tiles")])
                serviceControls(
                    form,
                    addressHelp:
                        "For XYZ, with {z}, {x} and {y}. Otherwise, the address of the service or of its capabilities.")
                sharedControls(form)
            }
        }
    }

    var newFile: Screen {
        let controls = Form(values: ["kind": "overlay", "is_imagery": "true", "may_store": "true"])
        return screen(
            "Upload a map file", lead: "A drone survey or a site plan, as a GeoTIFF or a raster MBTiles file."
        ) {
            form.postFile(
                to: Pages.addLayerFile.filled(), label: "File",
                help:
                    "Up to \(LayerSources.maxFileBytes.asByteCount). A large GeoTIFF takes some minutes. Keep this page open.",
                button: "Upload"
            ) {
                controls.input("name", "Name", .required())
                sharedControls(controls)
            }
        }
    }

    func editing(_ layer: LayerSource) -> Screen {
        screen(layer.name, lead: nil) {
            form.post(to: Pages.layer.filled(with: Argument(.layerSource, layer.id)), button: "Save") {
                form.input("name", "Name", .required())
                if let host = layer.host {
                    serviceControls(form, addressHelp: "Leave it empty to keep the present address, at \(host).")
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
        form.input("address", "Address", help: addressHelp, .autocomplete("off"))
        form.input("layer", "Layer", help: "Its name in a WMS or WMTS. Leave it empty to be told which there are.")
        form.input(
            "max_zoom", "Closest zoom level", help: "Maps enlarge this level’s tiles when someone zooms in further.",
            .type("number"))
    }

    @HTMLBuilder private func sharedControls(_ form: Form) -> HTML {
        let choices = [("", "Choose…"), (LayerSource.everyProject, "Any project whose owner chooses it")]
        form.input("credit", "Credit", help: "Maps and PDFs show this, as the publisher’s terms ask.")
        form.field("project", "For", help: "Whoever can see a project can see its layers.") {
            selectMenu(
                of: choices + projects.map { ($0.slug, "Only \($0.name)") }, selecting: form["project"],
                $0 + [.required()])
        }
        form.choice(
            "kind", "Show it as",
            options: [
                ("base", "A base map", "It fills the map, like an aerial photo of the country."),
                ("overlay", "An overlay", "It lies on top of the base map, like parcel boundaries or a survey."),
            ])
        form.checkbox("is_imagery", "It is a photograph, whose colours stay the same on dark screens")
        form.checkbox(
            "may_store", "Its terms allow storing tiles: on this server, on phones for offline use, and in PDFs")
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
