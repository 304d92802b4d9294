import HTML
import TrigpointAPI
import TrigpointCommon
import TrigpointOperations

extension Pages {
    static let addSamples: PathTemplate = "/samples"
    static let removeSamples: PathTemplate = "/samples/remove"
}

extension PageRoutes {
    mutating func addSamplePages(_ samples: Samples) {
        addForm(Pages.addSamples) { context, _ in
            try await samples.add(as: context.caller)
            return context.redirect(to: Pages.home)
        }
        addForm(Pages.removeSamples) { context, form in
            try await samples.remove(withAdditions: form.optional("with_additions") ?? false, as: context.caller)
            return context.redirect(to: Pages.home, notice: .samplesRemoved)
        }
    }
}

extension SampleCounts {
    @HTMLBuilder var buttons: HTML {
        if projects < SampleScript.all.count {
            actionButton(localized("Add sample projects"), to: Pages.addSamples.filled())
        }
        if projects > 0 {
            let (reports, addedReports) = (additions.counting("report"), additions.counting("added report"))
            let warning = localized("This also erases the \(reports) that people have added to them. Go on?")
            Tag.form(
                .method("post"), .action(Pages.removeSamples.filled()), .data("confirm", additions > 0 ? warning : nil)
            ) {
                Tag.button("button", .name("with_additions"), .value(String(additions > 0))) {
                    additions > 0
                        ? localized("Remove the samples and \(addedReports)") : localized("Remove the samples")
                }
            }
        }
    }
}
