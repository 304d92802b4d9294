import HTML
import TrigpointAPI

extension Pages {
    static let addSamples: PathTemplate = "/samples"
    static let removeSamples: PathTemplate = "/samples/remove"
}

extension Routes {
    mutating func addSamplePages(_ samples: Samples) {
        addForm(Pages.addSamples) { call, _ in
            try await samples.add(as: call.caller)
            return call.redirect(to: Pages.home)
        }
        addForm(Pages.removeSamples) { call, form in
            try await samples.remove(withAdditions: form.optional("with_additions") ?? false, as: call.caller)
            return call.redirect(to: Pages.home, notice: .samplesRemoved)
        }
    }
}

extension SampleStock {
    @HTMLBuilder var buttons: HTML {
        if projects < SampleStory.all.count { actionButton("Add sample projects", to: Pages.addSamples.filled()) }
        if projects > 0 {
            let warning = "This also erases the \(additions.counting("report")) that people have added to them. Go on?"
            Tag.form(
                .method("post"), .action(Pages.removeSamples.filled()), .data("confirm", additions > 0 ? warning : nil)
            ) {
                Tag.button("button", .name("with_additions"), .value(String(additions > 0))) {
                    additions > 0
                        ? "Remove the samples and \(additions.counting("added report"))" : "Remove the samples"
                }
            }
        }
    }
}
