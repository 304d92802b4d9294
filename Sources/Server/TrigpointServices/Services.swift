import Imaging
import Media
import TrigpointAPI
import TrigpointCommon
import TrigpointStore

/// Creates and holds every service of the server.
///
/// Routes and pages go through the services, which check permissions. No service exposes the store.
package struct Services: Sendable {
    package let clock: @Sendable () -> Timestamp
    package let limits: Limits
    package let status: ServerStatus
    package let accounts: Accounts
    package let signIns: SignIns
    package let passwords: PasswordChanges
    package let recovery: PasswordRecovery
    package let tokens: Tokens
    package let setUp: SetUp
    package let projects: Projects
    package let forms: Forms
    package let members: Members
    package let invitations: Invitations
    package let devices: Devices
    package let history: History
    package let uploads: Uploads
    package let submissions: Submissions
    package let reports: Reports
    package let editor: ReportEditor
    package let bulkEditor: BulkEditor
    package let reviews: Reviews
    package let workLists: WorkLists
    package let annotator: Annotator
    package let voiceNotes: VoiceNotes
    package let playback: Playback
    package let documents: Documents
    /// Runs one job at a time, because each takes minutes.
    package let videoJobs: JobQueue
    package let clusters: Clusters
    package let changeFeed: ChangeFeed
    package let layerSources: LayerSources
    package let projectLayers: ProjectLayers
    package let offlineMaps: OfflineMaps
    package let printedMaps: PrintedMaps
    package let sightings: Sightings
    package let statuses: Statuses
    package let rounds: Rounds
    package let merging: Merging
    package let blackspots: Blackspots
    package let dashboards: Dashboards
    package let pictures: Pictures
    package let renderer: Renderer
    package let areas: Areas
    package let paths: Paths
    package let handIns: HandIns
    package let tasks: Tasks
    package let tables: Tables
    package let findings: Findings
    package let reminders: Reminders
    package let timeTokens: TimeTokens
    package let orbits: OrbitStore
    package let orbitSources: OrbitSources
    package let mailing: Mailing
    package let webhooks: Webhooks
    package let shares: Shares
    package let siteJobs: SiteJobs
    package let crews: Crews
    package let galleries: Galleries
    package let galleryVisits: GalleryVisits
    package let letterheads: Letterheads
    package let copier: PhotoCopier
    package let mover: ReportMover
    package let alerts: Alerts
    package let digests: Digests
    package let integrationKeys: IntegrationKeys
    package let feed: Feed
    package let retoucher: Retoucher
    package let models: Models
    package let recognitionRunner: RecognitionRunner
    package let recognitions: Recognitions
    package let pictureSearch: PictureSearch
    package let votes: Votes
    package let comments: Comments
    package let statistics: Statistics
    package let campaigns: Campaigns
    package let places: Places
    package let geocoder: Geocoder
    package let flags: Flags
    package let mutes: Mutes
    package let terms: ProjectTerms
    package let publicSites: PublicSites
    package let residents: Residents
    package let following: Following
    package let updates: Updates
    package let triage: Triage
    package let entrants: Entrants
    package let jury: Jury
    package let jurors: Jurors
    package let results: Results
    package let pressCopies: PressCopies
    package let moderation: Moderation
    package let releases: Releases
    package let feedback: FeedbackBox
    package let joining: Joining
    package let profiles: Profiles
    package let portraits: Portraits
    package let personalData: PersonalData
    package let accountErasure: AccountErasure
    package let contributionErasure: ContributionErasure
    package let projectDeletion: ProjectDeletion
    package let notifications: Notifications
    package let notificationSettings: NotificationSettings
    package let towns: Gazetteer
    package let jobs: JobQueue
    package let longWrites: LongWrites
    package let bin: Bin
    package let quotas: Quotas
    package let healthMetrics: HealthMetrics
    package let requestSlots: RequestSlots
    package let requestMetrics: RequestMetrics

    package init(store: Store, towns: Gazetteer, maps: StandardMaps, options: ServerOptions) {
        (self.towns, clock, limits) = (towns, store.clock, options.limits)
        models = Models(options: options, budget: store.memory)
        status = ServerStatus(store: store, options: options, models: models)
        let log = Log(options: options)
        let workers = ImagingWorkers(
            command: options.imagingWorkerCommand, budget: store.memory, inspectionTimeout: options.inspectionTimeout,
            renderTimeout: options.renderTimeout)

        renderer = Renderer(store: store, workers: workers)
        findings = Findings(store: store, renderer: renderer)
        let lookalikes = Lookalikes(store: store, renderer: renderer)
        // Two jobs for each worker, so that it renders for one while the other waits for the disk.
        jobs = JobQueue(
            store: store, log: log, width: 2 * workers.renderCapacity,
            handlers: [
                JobHandler(RenderPictures.self, renderer.perform), JobHandler(RemoveOriginal.self, store.perform),
                JobHandler(RemovePortrait.self, store.perform), JobHandler(RemoveImportedFile.self, store.perform),
                JobHandler(FinishErasure.self, store.perform), JobHandler(CheckAnswer.self, findings.perform),
                JobHandler(IndexPictures.self, lookalikes.perform), JobHandler(RemoveLayerFile.self, store.perform),
            ])

        longWrites = LongWrites(store: store, pace: options.longWritePace, towns: towns)
        accounts = Accounts(store: store)
        signIns = SignIns(store: store)
        passwords = PasswordChanges(store: store)
        recovery = PasswordRecovery(store: store, isAvailable: options.mail != nil)
        tokens = Tokens(store: store)
        setUp = SetUp(store: store)
        projects = Projects(store: store, longWrites: longWrites)
        forms = Forms(store: store)
        members = Members(store: store, canSendMail: options.mail != nil)
        invitations = Invitations(store: store, canSendMail: options.mail != nil)
        devices = Devices(store: store)
        history = History(store: store)
        uploads = Uploads(store: store, limits: options.limits, visitorLimits: options.visitorLimits)
        let (tools, derived) = (MediaTools(budget: store.memory), DerivedFiles(store: store))
        let intake = PhotoIntake(
            folder: store.folder, limits: options.limits, visitorLimits: options.visitorLimits, workers: workers,
            models: models)
        playback = Playback(store: store, tools: tools, derived: derived)
        videoJobs = JobQueue(store: store, log: log, width: 1, handlers: [JobHandler(CopyVideo.self, playback.perform)])
        documents = Documents(store: store, uploads: uploads, tools: tools, derived: derived)
        submissions = Submissions(
            store: store,
            videos: VideoIntake(photos: intake, tools: tools),
            uploads: uploads, towns: towns, jobs: jobs)
        let blocks = BlockCache(byteLimit: options.memoryLimit / 8)
        reports = Reports(store: store, cache: blocks)
        editor = ReportEditor(store: store, towns: towns)
        bulkEditor = BulkEditor(store: store, towns: towns)
        reviews = Reviews(store: store)
        workLists = WorkLists(store: store, cache: blocks)
        annotator = Annotator(store: store)
        voiceNotes = VoiceNotes(store: store, uploads: uploads)
        clusters = Clusters(store: store, cache: blocks)
        changeFeed = ChangeFeed(store: store)
        sightings = Sightings(store: store)
        statuses = Statuses(store: store, longWrites: longWrites)
        rounds = Rounds(store: store)
        merging = Merging(store: store)
        blackspots = Blackspots(store: store, towns: towns)
        dashboards = Dashboards(store: store, cache: blocks)
        pictures = Pictures(store: store, renderer: renderer)
        let gdal = GDAL(program: options.ogr2ogr, budget: store.memory)
        let tileSources = TileSources(store: store, options: options)
        layerSources = LayerSources(store: store, sources: tileSources, gdal: gdal)
        projectLayers = ProjectLayers(store: store, standard: maps, sources: tileSources)
        offlineMaps = OfflineMaps(store: store, layers: projectLayers)
        printedMaps = PrintedMaps(store: store, layers: projectLayers, workers: workers)
        areas = Areas(store: store, gdal: gdal)
        paths = Paths(store: store)
        handIns = HandIns(store: store)
        tasks = Tasks(store: store)
        tables = Tables(store: store)
        reminders = Reminders(store: store)
        timeTokens = TimeTokens(store: store)
        orbits = OrbitStore(store: store)
        orbitSources = OrbitSources(store: store, urls: options.elementSetURLs, log: log)
        mailing = Mailing(store: store, options: options.mail)
        webhooks = Webhooks(store: store)
        integrationKeys = IntegrationKeys(store: store)
        shares = Shares(store: store)
        siteJobs = SiteJobs(store: store, longWrites: longWrites)
        crews = Crews(store: store)
        copier = PhotoCopier(store: store, pictures: pictures, workers: workers)
        galleries = Galleries(store: store)
        galleryVisits = GalleryVisits(store: store, cache: blocks, copier: copier, playback: playback)
        letterheads = Letterheads(store: store, intake: submissions.intake)
        mover = ReportMover(store: store, towns: towns)
        alerts = Alerts(store: store)
        digests = Digests(store: store)
        feed = Feed(store: store, cache: blocks)
        retoucher = Retoucher(store: store)
        let descriptions = Descriptions(models: models)
        recognitionRunner = RecognitionRunner(
            store: store, renderer: renderer, workers: workers, models: models, descriptions: descriptions, log: log)
        recognitions = Recognitions(store: store, models: models, towns: towns)
        pictureSearch = PictureSearch(
            store: store, models: models, descriptions: descriptions, blocks: blocks,
            vectors: VectorCache(byteLimit: options.memoryLimit / 8))
        votes = Votes(store: store)
        comments = Comments(store: store)
        statistics = Statistics(store: store)
        campaigns = Campaigns(store: store)
        places = Places(store: store, longWrites: longWrites)
        geocoder = Geocoder(store: store, url: options.geocoderURL, log: log)
        flags = Flags(store: store)
        mutes = Mutes(store: store)
        terms = ProjectTerms(store: store)
        publicSites = PublicSites(store: store, dashboards: dashboards, blackspots: blackspots)
        following = Following(store: store, intake: submissions.intake, towns: towns, canSendMail: options.mail != nil)
        residents = Residents(
            store: store, submissions: submissions, following: following, geocoder: geocoder, places: places,
            towns: towns)
        updates = Updates(store: store)
        triage = Triage(store: store)
        entrants = Entrants(store: store)
        jury = Jury(store: store)
        jurors = Jurors(store: store)
        results = Results(store: store)
        pressCopies = PressCopies(store: store, workers: workers)
        moderation = Moderation(store: store)
        releases = Releases(store: store, longWrites: longWrites)
        feedback = FeedbackBox(store: store)
        joining = Joining(store: store)
        profiles = Profiles(store: store)
        portraits = Portraits(store: store, intake: submissions.intake)
        personalData = PersonalData(store: store)
        accountErasure = AccountErasure(store: store, longWrites: longWrites)
        contributionErasure = ContributionErasure(store: store, longWrites: longWrites)
        projectDeletion = ProjectDeletion(store: store, longWrites: longWrites)
        notifications = Notifications(store: store)
        notificationSettings = NotificationSettings(
            store: store, canSendMail: options.mail != nil, services: PushServices(allowed: options.pushHosts))
        bin = Bin(store: store, longWrites: longWrites)
        quotas = Quotas(store: store)
        healthMetrics = HealthMetrics(store: store)
        requestSlots = RequestSlots(limit: options.maxRequests)
        requestMetrics = RequestMetrics(slots: requestSlots)
    }

    /// Creates separate queues for webhooks, pushes, addresses and mail, so that a slow server delays nothing else.
    /// They are created late because their links need the server's address, which is known only once it listens.
    package func outgoingQueues(store: Store, options: ServerOptions, address: String, fixedOrigin: String?)
        -> [JobQueue]
    {
        let log = Log(options: options)
        let events = WebhookSender(store: store, fixedOrigin: fixedOrigin)
        let webhookQueue = JobQueue(
            store: store, log: log, width: WebhookSender.concurrency,
            handlers: [
                JobHandler(DeliverWebhook.self, attempting: events.perform),
                JobHandler(FetchElementSets.self, orbitSources.perform),
            ])
        let pushes = PushDelivery(
            store: store, services: notificationSettings.services,
            tokens: PushTokens(options: options, origin: address), log: log)
        let pushQueue = JobQueue(
            store: store, log: log, width: PushDelivery.concurrency,
            handlers: [JobHandler(PushNotification.self, attempting: pushes.perform)])
        let addressQueue = JobQueue(
            store: store, log: log, width: 1, handlers: [JobHandler(LookUpAddress.self, geocoder.perform)])
        guard let relay = options.mail.map({ MailRelay(options: $0) }) else {
            // Alerts, digests, invitations and news of tasks are queued for mail whether or not the server can send
            // any.
            let unsendable = JobQueue(
                store: store, log: log, width: 1,
                handlers: [
                    JobHandler(MailNotification.self) { _ in }, JobHandler(MailInvitation.self) { _ in },
                    JobHandler(MailWinner.self) { _ in }, JobHandler(MailErasedByReporter.self) { _ in },
                    JobHandler(AskToConfirmFollowing.self) { _ in },
                    JobHandler(MailFollower.self) { job in
                        _ = try await store.write { db, _ in
                            try db.run("UPDATE followers SET awaits_mail = NULL WHERE \(job.follower.rows)")
                        }
                    },
                    JobHandler(MailTaskNews.self) { job in
                        try await store.write { db, now in try db.notifications.finish(job, upTo: .max, at: now) }
                    },
                ])
            return [webhookQueue, pushQueue, addressQueue, unsendable]
        }

        let mails = MailSender(store: store, relay: relay, copier: copier, origin: address)
        let resetLinks = ResetLinkSender(store: store, relay: relay, log: log, origin: address)
        let notices = NotificationMailer(store: store, relay: relay, log: log, origin: address)
        let mailQueue = JobQueue(
            store: store, log: log, width: MailRelay.concurrency,
            handlers: [
                JobHandler(SendMail.self, attempting: mails.perform),
                JobHandler(SendResetLink.self, in: store, wording: resetLinks.perform),
                JobHandler(MailNotification.self, in: store, wording: notices.perform),
                JobHandler(MailTaskNews.self, in: store, wording: notices.perform),
                JobHandler(MailInvitation.self, in: store, wording: notices.perform),
                JobHandler(AskToConfirmMail.self, in: store, wording: notices.perform),
                JobHandler(AskToConfirmFollowing.self, attempting: notices.perform),
                JobHandler(MailFollower.self, attempting: notices.perform),
                JobHandler(MailWinner.self, in: store, wording: notices.perform),
                JobHandler(MailErasedByReporter.self, attempting: notices.perform),
            ])
        return [webhookQueue, pushQueue, addressQueue, mailQueue]
    }

}
