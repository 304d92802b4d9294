// Core's choice of a job for the field app, as functions of doubles.

#if canImport(TrigpointCore)
    import TrigpointCore
#endif

nonisolated(unsafe) private var proposal = JobProposal(accuracy: .infinity)

/// Returns how many metres away a job may be to be proposed.
@_expose(wasm, "jobs_reach") @_cdecl("jobs_reach")
public func reachOfJobs() -> Double { JobProposal.reach }

@_expose(wasm, "jobs_open") @_cdecl("jobs_open")
public func openJobs(_ accuracy: Double) { proposal = JobProposal(accuracy: accuracy) }

/// Adds the next nearest job.
@_expose(wasm, "jobs_add") @_cdecl("jobs_add")
public func addJob(
    _ metres: Double, _ hasOutline: Double, _ wasProposed: Double, _ isChosen: Double, _ isOverruled: Double
) {
    proposal.nearestFirst.append(
        JobProposal.Job(
            metres: metres, hasOutline: hasOutline == 1, wasProposed: wasProposed == 1, isChosen: isChosen == 1,
            isOverruled: isOverruled == 1))
}

/// Results: the index of the proposed job, the number of jobs here, whether the choice ends, and whether it is doubted.
@_expose(wasm, "jobs_read") @_cdecl("jobs_read")
public func readJobs(_ choiceAge: Double, _ wasElsewhere: Double) {
    results = [
        proposal.proposed.map { Double($0) }, Double(proposal.jobsHere),
        proposal.endsChoice(madeSecondsAgo: choiceAge) ? 1 : 0,
        proposal.doubtsChoice(madeSecondsAgo: choiceAge, elsewhere: wasElsewhere == 1) ? 1 : 0,
    ]
}
