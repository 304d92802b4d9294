import Testing
import TrigpointCore

struct JobProposalTests {
    private typealias Job = JobProposal.Job

    @Test func theNearestJobIsProposedUnlessItIsFarOrTheFixIsRough() {
        #expect(JobProposal([Job(metres: 250), Job(metres: 300)], accuracy: 10).proposed == 0)
        #expect(JobProposal([Job(metres: 251)], accuracy: 10).proposed == nil)
        #expect(JobProposal([Job(metres: 0)], accuracy: 1000).proposed == nil)
    }

    @Test func aProposalStaysUntilTheFixCanTellThatItsNeighbourIsNearer() {
        let jobs = [Job(metres: 10), Job(metres: 25, wasProposed: true)]
        #expect([20, 5].map { JobProposal(jobs, accuracy: $0).proposed } == [1, 0])
    }

    @Test func aChoiceEndsOnlyClearlyAtAnotherJob() {
        func ends(at nearest: Job, chosen: Double = 200, accuracy: Double = 10) -> Bool {
            JobProposal([nearest, Job(metres: chosen, isChosen: true)], accuracy: accuracy).endsChoice(
                madeSecondsAgo: 0)
        }
        #expect(ends(at: Job(metres: 20)) && ends(at: Job(metres: 20), chosen: .infinity))
        #expect(
            !ends(at: Job(metres: 80)) && !ends(at: Job(metres: 20), accuracy: 90)
                && !ends(at: Job(metres: 20), chosen: 25))
        #expect([0, 20].map { ends(at: Job(metres: $0, hasOutline: true)) } == [true, false])
    }

    @Test func aChoiceHoldsForAWorkingDayAgainstTheJobsAtWhichItWasMade() {
        let proposal = JobProposal(
            [Job(metres: 20, isOverruled: true), Job(metres: 28), Job(metres: 900, isChosen: true)], accuracy: 10)
        #expect(proposal.jobsHere == 2)
        #expect([0, JobProposal.workingDay].map { proposal.endsChoice(madeSecondsAgo: $0) } == [false, true])
        #expect([false, true].map { proposal.doubtsChoice(madeSecondsAgo: 0, elsewhere: $0) } == [false, true])
    }
}
