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
    let annotator: Annotator
    let voiceNotes: VoiceNotes
    let clusters: Clusters
    let changeFeed: ChangeFeed
    let sightings: Sightings
    let statuses: Statuses
    let rounds: Rounds
    let merging: Merging
    let blackspots: Blackspots
    let dashboards: Dashboards
    let imports: Imports
    let importJobs: JobQueue
    let pictures: Pictures
    let renderer: Renderer
    let areas: Areas
    let paths: Paths
    let tasks: Tasks
    let checks: Checks
    let archives: Archives
    let exports: Exports
    let orbits: OrbitStore
    let mailing: Mailing
    let webhooks: Webhooks
    let shares: Shares
    let passes: Passes
    let feed: Feed
    let retoucher: Retoucher
    let votes: Votes
    let comments: Comments
    let statistics: Statistics
    let campaigns: Campaigns
    let places: Places
    let geocoder: Geocoder
    let flags: Flags
    let moderation: Moderation
    let releases: Releases
    let feedback: FeedbackBox
    let joining: Joining
    let profiles: Profiles
    let portraits: Portraits
    let personalData: PersonalData
    let accountErasure: AccountErasure
    let contributionErasure: ContributionErasure
    let projectDeletion: ProjectDeletion
    let notifications: Notifications
    let channels: Channels
    let towns: Gazetteer
    let jobs: JobQueue
    let housekeeping: Housekeeping
    let bin: Bin
    let quotas: Quotas
    let vitals: Vitals
    let traffic: Traffic
    let samples: Samples

    /// Blocks while it opens the database and reads the towns.
    init(options: ServerOptions) throws {
        let gazetteer = LazyGazetteer(options: options)
        let store = try Store(
            options.location, reserveBytes: options.reserveBytes, towns: gazetteer, clock: options.clock)
        self.store = store
        let log = Log(options: options)
        let workers = ImagingWorkers(
            command: options.imagingWorkerCommand, inspectionTimeout: options.inspectionTimeout,
            renderTimeout: options.renderTimeout)

        towns = gazetteer.load()
        renderer = Renderer(store: store, workers: workers)
        // Two jobs for each worker, so that it renders for one while the other waits for the disk.
        jobs = JobQueue(
            store: store, log: log, width: 2 * workers.renderCapacity,
            handlers: [
                JobHandler(RenderPictures.self, renderer.perform), JobHandler(RemoveOriginal.self, store.perform),
                JobHandler(RemovePortrait.self, store.perform), JobHandler(RemoveImportedFile.self, store.perform),
                JobHandler(FinishErasure.self, store.perform),
            ])

        accounts = Accounts(store: store)
        signIns = SignIns(store: store)
        passwords = PasswordChanges(store: store)
        recovery = PasswordRecovery(store: store, isAvailable: options.mail != nil)
        tokens = Tokens(store: store)
        setUp = SetUp(store: store)
        projects = Projects(store: store, towns: towns)
        forms = Forms(store: store)
        members = Members(store: store)
        invitations = Invitations(store: store)
        devices = Devices(store: store)
        history = History(store: store)
        uploads = Uploads(store: store, limits: options.limits, visitorLimits: options.visitorLimits)
        submissions = Submissions(
            store: store,
            intake: PhotoIntake(
                folder: store.folder, limits: options.limits, visitorLimits: options.visitorLimits, workers: workers),
            uploads: uploads, towns: towns, jobs: jobs)
        reports = Reports(store: store)
        editor = ReportEditor(store: store, towns: towns)
        bulkEditor = BulkEditor(store: store, towns: towns)
        reviews = Reviews(store: store)
        annotator = Annotator(store: store)
        voiceNotes = VoiceNotes(store: store, uploads: uploads)
        clusters = Clusters(store: store)
        changeFeed = ChangeFeed(store: store)
        sightings = Sightings(store: store)
        statuses = Statuses(store: store)
        rounds = Rounds(store: store)
        merging = Merging(store: store)
        blackspots = Blackspots(store: store, towns: towns)
        dashboards = Dashboards(store: store)
        let importer = Importer(store: store, towns: towns, log: log)
        importJobs = JobQueue(
            store: store, log: log, width: 2,
            handlers: [JobHandler(RunImport.self, importer.perform), JobHandler(IndexReports.self, store.perform)])
        imports = Imports(store: store, intake: submissions.intake, towns: towns, queues: [importJobs, jobs])
        pictures = Pictures(store: store, renderer: renderer)
        let gdal = GDAL(program: options.ogr2ogr)
        areas = Areas(store: store, gdal: gdal)
        paths = Paths(store: store)
        tasks = Tasks(store: store)
        checks = Checks(store: store, renderer: renderer)
        archives = Archives(store: store, towns: towns, queues: [importJobs, jobs])
        exports = Exports(
            pdf: PDFExport(store: store, checks: checks, pictures: pictures),
            evidence: EvidenceExport(store: store),
            photos: PhotoExports(store: store, pictures: pictures),
            archives: archives, gdal: gdal, store: store)
        orbits = OrbitStore(store: store, sources: options.elementSetURLs, log: log)
        mailing = Mailing(store: store, options: options.mail)
        webhooks = Webhooks(store: store)
        passes = Passes(store: store)
        shares = Shares(store: store)
        feed = Feed(store: store)
        retoucher = Retoucher(store: store)
        votes = Votes(store: store)
        comments = Comments(store: store)
        statistics = Statistics(store: store)
        campaigns = Campaigns(store: store)
        places = Places(store: store)
        geocoder = Geocoder(store: store, url: options.geocoderURL, log: log)
        flags = Flags(store: store)
        moderation = Moderation(store: store)
        releases = Releases(store: store)
        feedback = FeedbackBox(store: store)
        joining = Joining(store: store)
        profiles = Profiles(store: store)
        portraits = Portraits(store: store, intake: submissions.intake)
        personalData = PersonalData(store: store)
        accountErasure = AccountErasure(store: store)
        contributionErasure = ContributionErasure(store: store)
        projectDeletion = ProjectDeletion(store: store)
        notifications = Notifications(store: store)
        channels = Channels(
            store: store, canSendMail: options.mail != nil, services: PushServices(allowed: options.pushHosts))
        housekeeping = Housekeeping(
            store: store, uploads: uploads, imports: imports, clock: TrustedClock(store: store, uptime: options.uptime),
            log: log)
        bin = Bin(store: store)
        quotas = Quotas(store: store)
        vitals = Vitals(store: store)
        traffic = Traffic(limit: options.maxRequests)
        samples = Samples(store: store, intake: submissions.intake, towns: towns)
    }

    /// Webhooks, pushes and mail each have a queue, so that a slow remote server holds up nothing else.
    /// They put the server's address into links, which is known only once it listens.
    func outgoingQueues(options: ServerOptions, address: String, fixedOrigin: String?) -> [JobQueue] {
        let log = Log(options: options)
        let events = WebhookSender(store: store, fixedOrigin: fixedOrigin)
        let webhookQueue = JobQueue(
            store: store, log: log, width: WebhookSender.width,
            handlers: [JobHandler(DeliverWebhook.self, attempting: events.perform)])
        let pushes = PushDelivery(store: store, services: channels.services, origin: address)
        let pushQueue = JobQueue(
            store: store, log: log, width: PushDelivery.width,
            handlers: [JobHandler(PushNotification.self, attempting: pushes.perform)])
        guard let relay = options.mail.map({ MailRelay(options: $0) }) else { return [webhookQueue, pushQueue] }

        let mails = MailSender(store: store, relay: relay)
        let resetLinks = ResetLinkSender(store: store, relay: relay, log: log, origin: address)
        let notices = NotificationMailer(store: store, relay: relay, log: log, origin: address)
        let mailQueue = JobQueue(
            store: store, log: log, width: MailRelay.width,
            handlers: [
                JobHandler(SendMail.self, attempting: mails.perform),
                JobHandler(SendResetLink.self, attempting: resetLinks.perform),
                JobHandler(MailNotification.self, attempting: notices.perform),
                JobHandler(AskToConfirmMail.self, attempting: notices.perform),
            ])
        return [webhookQueue, pushQueue, mailQueue]
    }

    /// Returns when its task is cancelled.
    func runInBackground(with outgoingQueues: [JobQueue]) async {
        await withDiscardingTaskGroup { group in
            for queue in [jobs, importJobs] + outgoingQueues { group.addTask { await queue.run() } }
            group.addTask { await orbits.keepFresh() }
            await housekeeping.run()
        }
    }
}
