import Database
import TrigpointAPI
import TrigpointCommon
import TrigpointStore

/// Lists, adds, changes and merges jobs.
package struct SiteJobs: Sendable {
    let store: Store
    let longWrites: LongWrites

    package init(store: Store, longWrites: LongWrites? = nil) {
        (self.store, self.longWrites) = (store, longWrites ?? LongWrites(store: store))
    }

    package func jobs(
        in slug: String, search: String? = nil, state: JobState? = nil, _ page: PageRequest, as caller: Caller
    ) async throws -> Page<SiteJob> {
        try await store.read { db in
            try db.siteJobs.list(
                search: search, state: state, in: db.projects.find(slug, for: caller, needing: .viewer), page)
        }
    }

    package func job(_ id: SiteJob.ID, in slug: String, as caller: Caller) async throws -> SiteJob {
        try await store.read { try $0.siteJobs.find(id, in: $0.projects.find(slug, for: caller, needing: .viewer)).job }
    }

    package func job(namedBy filter: ReportFilter, in slug: String, as caller: Caller) async throws -> SiteJob? {
        try await store.read { try $0.siteJobs.find(namedBy: filter, in: $0.projects.find(slug, for: caller)) }
    }

    package func add(_ draft: JobDraft, id: SiteJob.ID, to slug: String, as caller: Caller) async throws
        -> CreationResult<SiteJob>
    {
        try await store.write { db, now in
            let access = try db.projects.find(slug, for: caller, needing: .reviewer, feature: .jobs)
            let content = try JobContent(draft)
            if let earlier = try db.siteJobs.list(where: "site_jobs.id = \(id)", in: access).first?.job {
                guard earlier.number == content.number else { throw Problem.idReused(for: "job") }
                return CreationResult(value: earlier, isRepeat: true)
            }
            try db.siteJobs.add(content, id: id, in: access)
            try db.events.emit(.jobsAdded, in: access, at: now, details: ["1"])
            return CreationResult(value: try db.siteJobs.find(id, in: access).job, isRepeat: false)
        }
    }

    package func edit(_ id: SiteJob.ID, in slug: String, _ edit: JobEdit, as caller: Caller) async throws -> SiteJob {
        _ = try await longWrites.perform { db, now -> (write: RunningChange.ID?, value: Void) in
            let access = try db.projects.find(slug, for: caller, needing: .reviewer, feature: .jobs)
            let stored = try db.siteJobs.find(id, in: access)
            let (old, new) = (JobContent(stored.job), try JobContent(stored.job).applying(edit))
            let isRenumbered = new.number.searchKey != old.number.searchKey
            if edit.forgetsFormerNumbers == true {
                try access.requireNoRunningChange()
                try db.run("DELETE FROM former_job_numbers WHERE job_key = \(stored.key)")
            }
            if isRenumbered {
                try access.requireNoRunningChange()
                try db.siteJobs.claim(number: new.number, for: stored.key, in: access)
                try db.siteJobs.lead(formerNumber: old.number, to: stored.key, in: access)
            }
            try db.siteJobs.save(new, as: stored.key, in: access)
            if !old.client.isEmpty, new.client.searchKey != old.client.searchKey {
                // The former client must not get the new one's photos. A link without an owner is paused.
                try db.run("UPDATE galleries SET link_owner_id = NULL WHERE job_key = \(stored.key)")
            }
            if new != old || !stored.job.isConfirmed {
                try db.events.emit(
                    .jobEdited, in: access, at: now, details: (isRenumbered ? [old.number] : []) + [new.number])
            }
            return (isRenumbered ? try FileReports.begin(of: stored.key, in: access, db, at: now) : nil, ())
        }
        return try await job(id, in: slug, as: caller)
    }

    package func merge(_ id: SiteJob.ID, _ merger: JobMerger, in slug: String, as caller: Caller) async throws
        -> SiteJob
    {
        _ = try await longWrites.perform { db, now -> (write: RunningChange.ID?, value: Void) in
            let access = try db.projects.find(slug, for: caller, needing: .reviewer, feature: .jobs)
            let (merged, kept) = try (db.siteJobs.find(id, in: access), db.siteJobs.find(merger.into, in: access))
            guard merged.key != kept.key else { throw Problem.invalid("into", "must be another job") }
            try access.requireNoRunningChange()
            guard try !db.siteJobs.isShared(merged.key) else {
                throw Problem.editConflict(
                    "Revoke this job’s galleries first. Its client must not get the other job’s photos by accident.")
            }
            let (client, otherClient) = (merged.job.client, kept.job.client)
            guard client.isEmpty || client.searchKey == otherClient.searchKey else {
                throw Problem.invalid(
                    "into",
                    "is \(kept.job.label.quoted), which is not a job for \(client.quoted). If they do belong together, give both the same client first"
                )
            }
            try db.documents.move(from: merged.key, to: kept.key, in: access, at: now)
            try db.run("UPDATE former_job_numbers SET job_key = \(kept.key) WHERE job_key = \(merged.key)")
            try db.siteJobs.lead(formerNumber: merged.job.number, to: kept.key, in: access)
            // The row gives up its number now, and goes when its last report has left. No number's key is in upper case.
            try db.run(
                "UPDATE site_jobs SET number_key = 'MERGED ' || id, is_automatic = \(true) WHERE key = \(merged.key)")
            try db.siteJobs.dropAutomatic(ifUnused: [merged.key])
            try db.events.emit(.jobMerged, in: access, at: now, details: [merged.job.number, kept.job.number])
            return (try FileReports.begin(of: merged.key, in: access, db, at: now), ())
        }
        return try await job(merger.into, in: slug, as: caller)
    }

    package func delete(_ id: SiteJob.ID, in slug: String, as caller: Caller) async throws {
        try await store.write { db, now in
            let access = try db.projects.find(slug, for: caller, needing: .reviewer)
            let key = try db.siteJobs.find(id, in: access).key
            guard try !db.exists("SELECT 1 FROM reports WHERE job_key = \(key)") else {
                throw Problem.editConflict(
                    "This job has reports, perhaps in the bin. Close it, or merge it into another.")
            }
            try db.documents.erase(from: "job_documents", where: "job_key = \(key)", inProject: access.key, at: now)
            try db.run("DELETE FROM galleries WHERE job_key = \(key)")
            try db.run("DELETE FROM former_job_numbers WHERE job_key = \(key)")
            try db.run("DELETE FROM site_jobs WHERE key = \(key)")
            try db.events.emit(.jobDeleted, in: access, at: now)
        }
    }
}
