from support.library_rig import computer, reader, served

__all__ = ["computer", "reader", "served"]
