import Imaging
import TrigpointAPI

/// Builds each feature with what it needs. The API and the pages both go through these, which check permission.
struct Features: Sendable {
    let store: Store
    let accounts: Accounts
    let signIns: SignIns
    let passwords: PasswordChanges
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
    let clusters: Clusters
    let pictures: Pictures
    let renderer: Renderer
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
        clusters = Clusters(store: store)
        pictures = Pictures(store: store, folder: folder, renderer: renderer)
        housekeeping = Housekeeping(store: store, uploads: uploads, log: log)
    }

    /// Returns when its task is cancelled.
    func runInBackground() async {
        async let working: Void = jobs.run()
        await housekeeping.run()
        await working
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
        try addServerAPI(limits: options.limits)

        addPage(.get, Pages.asset) { call in try call.layout.assets.response(to: call) }
        addFieldApp(try FieldApp(layout: layout))
        addSignInPages(features)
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
    }
}
