import TrigpointOperations
import TrigpointServices

extension Routes {
    /// Creates the routes of Trigpoint's own API.
    package init(_ services: Services, _ operations: Operations) {
        self.init()
        addAccountAPI(services)
        addProjectAPI(services)
        addHistoryAPI(services.history)
        addLetterheadAPI(services.letterheads)
        addJobAPI(services.siteJobs, services.crews)
        addGalleryAPI(services.galleries)
        addMoveAPI(services.mover, services.editor)
        addAlertAPI(services.alerts, services.digests)
        addFormAPI(services.forms)
        addVoiceNoteAPI(services.voiceNotes, services.handIns)
        addBulkEditAPI(services.bulkEditor)
        addReviewAPI(services.reviews, services.workLists)
        addAnnotationAPI(services.annotator)
        addDeviceAPI(services.devices)
        addReportAPI(services)
        addMapAPI(services)
        addStatusAPI(services.statuses)
        addCleanUpAPI(services)
        addBlackspotAPI(services.blackspots)
        addDashboardAPI(services.dashboards)
        addImportAPI(operations.imports)
        addPictureAPI(services.pictures, services.copier)
        addUploadAPI(services.uploads)
        addTownAPI(services.towns)
        addAreaAPI(services.areas)
        addPathAPI(services.paths, services.handIns)
        addFindingAPI(services.findings, services.timeTokens)
        addTaskAPI(services.tasks, services.handIns)
        addExportAPI(operations.exports)
        addArchiveAPI(operations.archives)
        addOrbitAPI(services.orbits)
        addMailAPI(services.mailing)
        addWebhookAPI(services.webhooks)
        addFeedAPI(services.feed)
        addRetouchAPI(services.retoucher)
        addReactionAPI(services)
        addCampaignAPI(services.campaigns)
        addPlaceAPI(services.places, services.geocoder)
        addModerationAPI(services)
        addJoiningAPI(services.joining)
        addPeopleAPI(services)
        addNotificationAPI(services.notifications, services.notificationSettings)
        addIntegrationKeyAPI(services.integrationKeys)
        addBinAPI(services.bin)
        addRunningChangeAPI(services.longWrites)
        addAdminAPI(services)
    }

    /// Adds the routes of other systems' protocols.
    package mutating func addProtocols(_ services: Services, _ operations: Operations, tiles: TileArchive?) {
        addTiles(tiles)
        addAtomFeed(services)
        addOGC(services, operations.ogc)
        addOpen311(services, operations.open311)
        addEGNSS4ALL(operations.egnss4all)
    }
}
