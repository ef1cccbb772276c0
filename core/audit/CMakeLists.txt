reprise_module(audit USES program history)
