import HTML
import TrigpointAPI
import TrigpointCommon
import TrigpointServices

extension Pages {
    static let newJob: PathTemplate = "\(prefix: project)/new-job"
    static let editJob: PathTemplate = "\(prefix: job)/edit"
    static let jobState: PathTemplate = "\(prefix: job)/state"
    static let forgetJobNumbers: PathTemplate = "\(prefix: job)/forget-numbers"
    static let mergeJob: PathTemplate = "\(prefix: job)/merge"
    static let deleteJob: PathTemplate = "\(prefix: job)/delete"
}

extension SiteJob {
    func url(_ page: PathTemplate = Pages.job, in project: Project) -> String {
        page.url(project, Argument(.siteJob, id))
    }
}

extension PageRoutes {
    mutating func addJobPages(_ services: Services) {
        let jobs = services.siteJobs
        addScreen(Pages.jobs) { context, _ in
            let project = try await services.projects.project(context.slug, as: context.caller, needing: .viewer)
            let (search, state) = try (context.query(.jobSearch), context.query(.jobState))
            // A search finds closed jobs too.
            let shown = try await jobs.jobs(
                in: context.slug, search: search, state: state ?? (search == nil ? .open : nil), context.page(of: 60),
                as: context.caller)
            let unconfirmed = try await jobs.jobs(
                in: context.slug, state: .unconfirmed, PageRequest(limit: 20), as: context.caller)
            let paused =
                project.grants(.reviewer)
                ? try await services.galleries.countPaused(in: context.slug, as: context.caller) : 0
            return JobListScreen(
                project: project, search: search, state: state, jobs: shown, unconfirmed: unconfirmed,
                pausedGalleries: paused
            )
            .screen
        }
        addScreen(Pages.job) { context, _ in try await services.jobScreen(for: context).screen }
        addJobForms(services)
    }

    private mutating func addJobForms(_ services: Services) {
        let jobs = services.siteJobs
        @Sendable func formScreen(_ context: PageContext, _ form: Form, job: SiteJob.ID?) async throws -> Screen {
            let project = try await services.projects.project(context.slug, as: context.caller, needing: .reviewer)
            let crews = try await services.crews.crews(in: context.slug, as: context.caller)
            guard let job else { return JobForm(form: form).screen(for: nil, crews: crews, in: project) }
            return JobForm(form: form).screen(
                for: try await jobs.job(job, in: context.slug, as: context.caller), crews: crews, in: project)
        }
        addScreen(Pages.newJob) { context, form in
            try await formScreen(context, form, job: nil)
        } onSubmit: { context, form in
            let job = try await jobs.add(
                JobForm(form: form).draft(), id: form.optional("id") ?? SiteJob.ID(), to: context.slug,
                as: context.caller
            ).value
            return .redirect(to: context.url(Pages.jobs) + "/\(job.id)")
        }
        addScreen(Pages.editJob) { context, form in
            try await formScreen(context, form, job: context.path(.siteJob))
        } onSubmit: { context, form in
            _ = try await jobs.edit(
                context.path(.siteJob), in: context.slug, JobForm(form: form).edit(), as: context.caller)
            return context.redirect(to: Pages.job, notice: .saved)
        }
        addForm(Pages.jobState) { context, _ in
            _ = try await jobs.edit(
                context.path(.siteJob), in: context.slug, JobEdit(isOpen: context.query(.jobState) != .closed),
                as: context.caller)
            return context.redirect(to: Pages.job, notice: .saved)
        }
        addScreen(Pages.mergeJob) { context, form in
            let project = try await services.projects.project(context.slug, as: context.caller, needing: .reviewer)
            return mergeScreen(
                try await jobs.job(context.path(.siteJob), in: context.slug, as: context.caller), in: project, form)
        } onSubmit: { context, form in
            _ = try await services.projects.project(context.slug, as: context.caller, needing: .reviewer)
            let kept = try await jobs.job(numbered: form["into"], as: "into", in: context.slug, for: context.caller)
            _ = try await jobs.merge(
                context.path(.siteJob), JobMerger(into: kept.id), in: context.slug, as: context.caller)
            return .redirect(to: context.url(Pages.jobs) + "/\(kept.id)")
        }
        addForm(Pages.forgetJobNumbers) { context, _ in
            var edit = JobEdit()
            edit.forgetsFormerNumbers = true
            _ = try await jobs.edit(context.path(.siteJob), in: context.slug, edit, as: context.caller)
            return context.redirect(to: Pages.job, notice: .saved)
        }
        addForm(Pages.deleteJob) { context, _ in
            try await jobs.delete(context.path(.siteJob), in: context.slug, as: context.caller)
            return context.redirect(to: Pages.jobs)
        }
    }
}

extension SiteJobs {
    /// Returns the job whose number someone has typed into a form's control.
    func job(numbered number: String, as control: String, in slug: String, for caller: Caller) async throws -> SiteJob {
        var filter = ReportFilter()
        filter.fields[SiteJob.field] = FieldFilter(value: number)
        guard let job = try await job(namedBy: filter, in: slug, as: caller) else {
            throw Problem.invalid(
                control, "must name one of the jobs. Type a part of its name, and choose from the list")
        }
        return job
    }
}

extension Form {
    /// Renders a text box for a job's number, which suggests jobs by their numbers and names.
    func jobInput(_ name: String, _ label: String, help: String? = nil, in project: Project) -> HTML {
        suggestingInput(name, label, help: help, field: FormField(SiteJob.field), in: project)
    }
}

extension Services {
    fileprivate func jobScreen(for context: PageContext) async throws -> JobScreen {
        let (slug, caller) = (try context.slug, context.caller)
        let job = try await siteJobs.job(context.path(.siteJob), in: slug, as: caller)
        var listing = try await ReportListing(context, self, view: .timeline)
        listing.filter = ReportFilter()
        listing.filter.job = job.id
        return try await JobScreen(
            job: job, listing: listing,
            reports: reports.reports(
                in: slug, matching: listing.filter, context.page(of: ReportListing.pageSize), order: .lastTakenFirst,
                as: caller),
            crew: crews.crews(in: slug, as: caller).first { $0.id == job.crew?.id },
            galleries: listing.project.grants(.reviewer)
                ? galleries.galleries(in: slug, showing: job, as: caller) : nil,
            today: listing.project.zone.localTime(at: clock()).date)
    }
}

private func mergeScreen(_ job: SiteJob, in project: Project, _ form: Form) -> Screen {
    Screen(localized("Merge \(job.label)"), in: (project, .jobs)) {
        pageHeading(
            localized("Merge \(job.label)"),
            lead:
                localized(
                    "Its reports go to the other job, as will any that still come with the number \(job.number). This cannot be undone."
                )
        )
        Tag.div("panel") {
            form.post(to: job.url(Pages.mergeJob, in: project), button: localized("Merge")) {
                form.jobInput(
                    "into", localized("The job that stays"),
                    help: localized(
                        "Its client sees this job’s approved photos at once, and the others once they are approved."),
                    in: project)
            }
        }
    }
}
