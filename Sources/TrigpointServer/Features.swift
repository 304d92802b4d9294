import Imaging
import TrigpointAPI

/// Builds each feature with what it needs. The API and the pages both go through these, which check permission.
struct Features: Sendable {
    let store: Store
    let accounts: Accounts
    let signIns: SignIns
    let passwords: PasswordChanges
    let recovery: PasswordRecovery
    let tokens: Tokens
    let setUp: SetUp
    let projects: Projects
    let forms: Forms
    let members: Members
    let invitations: Invitations
    let devices: Devices
    let history: History
    let uploads: Uploads
    let submissions: Submissions
    let reports: Reports
    let editor: ReportEditor
    let bulkEditor: BulkEditor
    let reviews: Reviews
    let clusters: Clusters
    let pictures: Pictures
    let renderer: Renderer
    let areas: Areas
    let paths: Paths
    let tasks: Tasks
    let checks: Checks
    let exports: Exports
    let orbits: OrbitStore
    let mailing: Mailing
    let webhooks: Webhooks
    let shares: Shares
    let towns: Gazetteer
    let jobs: JobQueue
    let housekeeping: Housekeeping

    /// Blocks while it opens the database and reads the towns.
    init(folder: DataFolder, options: ServerOptions) throws {
        let store = try Store(folder: folder, clock: options.clock)
        self.store = store
        let log = Log(options: options)
        let workers = ImagingWorkers(command: options.imagingWorkerCommand, renderTimeout: options.renderTimeout)

        towns = Gazetteer(path: options.townsFile, log: log)
        renderer = Renderer(store: store, folder: folder, workers: workers)
        jobs = JobQueue(
            store: store, log: log, width: workers.renderCapacity,
            handlers: [JobHandler(RenderPictures.self, renderer.perform)])

        accounts = Accounts(store: store)
        signIns = SignIns(store: store)
        passwords = PasswordChanges(store: store)
        recovery = PasswordRecovery(store: store, isAvailable: options.mail != nil)
        tokens = Tokens(store: store)
        setUp = SetUp(store: store)
        projects = Projects(store: store)
        forms = Forms(store: store)
        members = Members(store: store)
        invitations = Invitations(store: store)
        devices = Devices(store: store)
        history = History(store: store)
        uploads = Uploads(store: store, folder: folder, limits: options.limits)
        submissions = Submissions(
            store: store, intake: PhotoIntake(folder: folder, limits: options.limits, workers: workers),
            uploads: uploads, towns: towns, jobs: jobs)
        reports = Reports(store: store)
        editor = ReportEditor(store: store, towns: towns)
        bulkEditor = BulkEditor(store: store, towns: towns)
        reviews = Reviews(store: store)
        clusters = Clusters(store: store)
        pictures = Pictures(store: store, folder: folder, renderer: renderer)
        areas = Areas(store: store, folder: folder)
        paths = Paths(store: store)
        tasks = Tasks(store: store, folder: folder)
        checks = Checks(store: store, renderer: renderer)
        exports = Exports(
            pdf: PDFExport(store: store, checks: checks, pictures: pictures),
            evidence: EvidenceExport(store: store, folder: folder),
            store: store)
        orbits = OrbitStore(store: store, folder: folder, sources: options.elementSetURLs, log: log)
        mailing = Mailing(store: store, options: options.mail)
        webhooks = Webhooks(store: store)
        shares = Shares(store: store, folder: folder)
        housekeeping = Housekeeping(store: store, uploads: uploads, log: log)
    }

    /// Webhooks and mail each have a queue, so that a slow remote server holds up neither the other nor pictures.
    /// They put the server's address into links, which is known only once it listens.
    func outgoingQueues(options: ServerOptions, address: String, fixedOrigin: String?) -> [JobQueue] {
        let log = Log(options: options)
        let events = WebhookSender(store: store, fixedOrigin: fixedOrigin)
        let webhookQueue = JobQueue(
            store: store, log: log, width: WebhookSender.width,
            handlers: [JobHandler(DeliverWebhook.self, attempting: events.perform)])
        guard let relay = options.mail.map({ MailRelay(options: $0) }) else { return [webhookQueue] }

        let mails = MailSender(store: store, folder: shares.folder, relay: relay)
        let resetLinks = ResetLinkSender(store: store, relay: relay, log: log, origin: address)
        let mailQueue = JobQueue(
            store: store, log: log, width: MailRelay.width,
            handlers: [
                JobHandler(SendMail.self, attempting: mails.perform),
                JobHandler(SendResetLink.self, attempting: resetLinks.perform),
            ])
        return [webhookQueue, mailQueue]
    }

    /// Returns when its task is cancelled.
    func runInBackground(with outgoingQueues: [JobQueue]) async {
        await withDiscardingTaskGroup { group in
            for queue in [jobs] + outgoingQueues { group.addTask { await queue.run() } }
            group.addTask { await orbits.keepFresh() }
            await housekeeping.run()
        }
    }
}

extension Routes {
    init(features: Features, layout: Layout, options: ServerOptions, localNetwork: LocalNetwork?) throws {
        self.init()
        addAccountAPI(features)
        addProjectAPI(features)
        addFormAPI(features.forms)
        addVoiceNoteAPI(features)
        addFindingRoutes(features)
        addReviewRoutes(features)
        addDeviceAPI(features.devices)
        addReportAPI(features)
        addPictureAPI(features.pictures)
        addUploadAPI(features.uploads)
        addTownAPI(features.towns)
        addAreaAPI(features.areas)
        addPathAPI(features.paths)
        addTaskAPI(features.tasks, features.checks)
        addExportAPI(features.exports)
        addOrbitRoutes(features)
        addMailAPI(features.mailing)
        addWebhookAPI(features.webhooks)
        try addServerAPI(limits: options.limits, canSendMail: options.mail != nil)

        addPage(.get, Pages.asset) { call in try call.layout.assets.response(to: call) }
        addFieldApp(try FieldApp(layout: layout))
        addSignInPages(features)
        addRecoveryPages(features.recovery)
        addAccountPages(features)
        addUserPages(features)
        addProjectPages(features)
        addFormPages(features)
        addMemberPages(features)
        addDevicePages(features)
        addPhonePages(features, needsTrust: localNetwork != nil)
        addTrustPages(localNetwork)
        addHistoryPage(features)
        addExplorerPages(features)
        addReportPages(features)
        addAreaPages(features)
        addPathPages(features)
        addTaskPages(features)
        addMailPages(features)
        addWebhookPages(features)
        addShareRoutes(features)
    }
}
