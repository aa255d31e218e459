import pickle

from rules import Reason, Refused


def test_a_refusal_reads_as_its_reason_and_facts_even_from_another_process():
    refused = pickle.loads(pickle.dumps(Refused(Reason.OUT_OF_SIGHT, target="Ogro", metres=4)))

    assert str(refused) == "OUT_OF_SIGHT: target='Ogro', metres=4"
    assert str(Refused(Reason.ENDED)) == "ENDED"
