"""The service behind `damask-ai serve`. Its public face is the protocol in protos/, not these modules."""
