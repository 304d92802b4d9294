import HTML
import TrigpointAPI
import TrigpointCommon
import TrigpointOperations
import TrigpointServices

extension Pages {
    static let importArchive: PathTemplate = "/import-project"
}

extension PageRoutes {

    mutating func addArchivePage(_ archives: Archives) {
        let archiveScreen: ScreenBuilder = { context, form in
            try context.caller.requireAdmin()
            return Screen(localized("Import a project")) {
                pageHeading(
                    localized("Import a project"),
                    lead: localized("From an archive that another Trigpoint server has exported."))
                Tag.div("panel") {
                    form.postFile(
                        to: Pages.importArchive.filled(), label: localized("Archive"),
                        help: localized("Its members come without passwords. Give each a reset link under Admin."),
                        button: localized("Import")
                    ) {
                        Form().input(
                            Parameter.newSlug.name, localized("Short name"),
                            help: localized("Leave it empty to keep the one that the project had."))
                    }
                }
            }
        }
        addScreen(Pages.importArchive, archiveScreen)
        addFileForm(Pages.importArchive, on: archiveScreen) { context, file in
            .redirect(to: Pages.project.url(try await archives.restore(from: file, as: context.caller).project))
        }
    }
}
