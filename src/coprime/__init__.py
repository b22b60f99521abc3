"""coprime"""
