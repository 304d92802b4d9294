import TrigpointAPI
import TrigpointCommon
import TrigpointOperations
import TrigpointRoutes
import TrigpointServices

extension Routes {
    /// Adds every page, with the field app and the files that pages load.
    package mutating func addPages(
        _ services: Services, _ operations: Operations, layout: Layout, description: APIDescription,
        localNetwork: LocalNetwork?
    ) throws {
        var pages = PageRoutes(routes: self, layout: layout)
        try pages.addAll(services, operations, description: description, localNetwork: localNetwork)
        self = pages.routes
    }
}

extension PageRoutes {
    fileprivate mutating func addAll(
        _ services: Services, _ operations: Operations, description: APIDescription, localNetwork: LocalNetwork?
    ) throws {
        addPage(.get, Pages.asset) { context in try context.layout.assets.response(to: context) }
        addReferencePage(description)
        addOrbitPage(services)
        addDocumentPages(services)
        addConnectionsPage(services)
        addFieldApp(try FieldApp(layout: layout, limits: services.limits))
        addSignInPages(services, operations.samples)
        addRecoveryPages(services.recovery)
        addAccountPages(services)
        addUserPages(services)
        addAdminPages(services)
        addRecognitionPages(services)
        addLayerPages(services)
        addMapSettingsPage(services)
        addHomePage(services, operations)
        addProjectPages(services)
        addProjectDeletionPages(services)
        addSamplePages(operations.samples)
        addFormPages(services)
        addMemberPages(services)
        addDevicePages(services)
        addPhonePages(services, needsTrust: localNetwork != nil)
        addTrustPages(localNetwork)
        addHistoryPage(services)
        addExplorerPages(services, needsTrust: localNetwork != nil)
        addSuggestions(services)
        addTimelinePage(services)
        addComparisonPage(services)
        addBulkEditPage(services)
        addReportPages(services)
        addWorkListPage(services)
        addBinPages(services)
        addRunningChangePage(services.longWrites)
        addAreaPages(services)
        addPathPages(services)
        addTaskPages(services, operations.exports.evidence)
        addJobPages(services)
        addCrewPages(services)
        addProgressReportPage(services)
        addGalleryAdminPages(services)
        addClientGalleryPages(services)
        addLetterheadPage(services)
        addAlertPages(services)
        addMovePages(services)
        addCleanUpPages(services)
        addBlackspotPage(services)
        addDashboardPage(services)
        addStatusPage(services)
        addPublicMapPages(services)
        addImportPages(services, operations.imports)
        addExportPage(services, operations.exports.evidence)
        addVerifierPage()
        addArchivePage(operations.archives)
        addMailPages(services)
        addWebhookPages(services)
        addSharePages(services)
        addGalleryPages(services)
        addCampaignPages(services)
        addJuryPages(services)
        addResultsPage(services)
        addDecisionPage(services)
        addEntrantPage(services)
        addPublicSitePages(services)
        addTermsPage(services)
        addResidentPages(services)
        addSiteSettingsPages(services)
        addFollowPages(services)
        addDataRequestPage(services)
        addUpdateForms(services)
        addTriagePage(services)
        addTriageSetupPage(services)
        addReactionForms(services)
        addPlacePages(services)
        addFlagPage(services)
        addModerationPages(services)
        addReleasePages(services)
        addJoiningPage(services)
        addPeoplePages(services)
        addErasurePages(services)
        addNotificationPages(services.notifications, services.notificationSettings)
    }
}
