"""Lays out a sheet with ReportLab. Only `sheet.to_pdf` imports this package. All lengths are points."""
